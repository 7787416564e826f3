/* cmocka, with the headers that it expects to come first. */
#ifndef HX_TESTS_TEST_H
#define HX_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "render/hexrender.h"

/* Fails the test with the error's own message unless `call`, which fills `err`, succeeds. */
#define assert_ok(call, err) \
    do { \
        if ((call) != HX_OK) { \
            fail_msg("%s", (err).message); \
        } \
    } while (0)

#endif

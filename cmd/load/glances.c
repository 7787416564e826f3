#include "cmd/load/glances.h"

#include "cmd/os/input.h"
#include "formats/read.h"
#include "render/base/error.h"
#include "render/base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

hx_status hx_glance_at(const char *name, const hx_glances *earlier, hx_glances *glances,
                       bool *is_level, hx_error *err)
{
    struct stat info;
    *is_level = false;
    if (stat(name, &info) != 0) {
        return HX_OK;
    }
    char key[20];
    (void)snprintf(key, sizeof key, "%" PRIx64,
                   hx_hash_bytes(name, strlen(name), hx_input_stamp(&info)));
    const int32_t known = earlier != NULL ? hx_names_find(&earlier->verdicts, key) : -1;
    *is_level = known > 0;
    if (known < 0) {
        HX_TRY(hx_input_try(name, hx_looks_like_a_level, is_level, err));
    }
    const char *kept = hx_arena_copy(&glances->keys, key, strlen(key));
    return kept != NULL && hx_names_set(&glances->verdicts, kept, *is_level) ? HX_OK
                                                                             : hx_fail_memory(err);
}

void hx_glances_release(hx_glances *glances)
{
    hx_names_release(&glances->verdicts);
    hx_arena_release(&glances->keys);
}

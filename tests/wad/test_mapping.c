/* A large WAD is mapped, and may be saved over meanwhile. */
#include <stdio.h>
#include <unistd.h>

#include "cmd/os/input.h"
#include "cmd/os/mapping.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static void what_is_cut_from_a_mapped_file_reads_as_zeroes(void **state)
{
    (void)state;
    static uint8_t content[2 << 20] = "IWAD";
    content[sizeof content - 1] = 1;
    hx_scratch *scratch = hx_scratch_create();
    hx_scratch_write(scratch, "a.wad", content, sizeof content);
    char path[128];
    (void)snprintf(path, sizeof path, "%s/work/a.wad", scratch->root);
    hx_input input;
    hx_error err;
    assert_ok(hx_input_read(path, HX_INPUT_REGULAR, &input, &err), err);
    const volatile uint8_t *last = input.data + sizeof content - 1;
    assert_int_equal(*last, 1);
    assert_false(hx_mapping_take_loss());
    assert_int_equal(truncate(path, 0), 0);
    assert_int_equal(*last, 0);
    assert_true(hx_mapping_take_loss());
    hx_input_release(&input);
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_cut_from_a_mapped_file_reads_as_zeroes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

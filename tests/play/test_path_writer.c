/* Camera paths, written and read back. */
#include "formats/buffer.h"
#include "formats/read.h"
#include "formats/write.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { WHOLE_POSE = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH | HX_POSE_CAMERA };

static void a_key_holds_only_what_it_changes(void **state)
{
    (void)state;
    const hx_path_key keys[] = {
        {0, {.given = WHOLE_POSE, .at = {{HX_ONE / 2, 0, 0}}}},
        {HX_SECOND / 10, {.given = WHOLE_POSE, .at = {{HX_ONE / 2, 0, 0}}, .yaw = HX_QUARTER_TURN}},
        {HX_SECOND, {.given = HX_POSE_CAMERA, .camera = HX_CAMERA_ORBIT}}};
    hx_buffer text = {0};
    assert_int_equal(hx_write_path(keys, HX_COUNT(keys), hx_buffer_sink(&text), NULL), HX_OK);
    assert_int_equal(hx_buffer_append(&text, "", 1, NULL), HX_OK);
    assert_string_equal(text.data,
                        "hexrender-path: 1\n"
                        "keys:\n"
                        "  - {time: 0, at: [0.5, 0, 0], yaw: 0, pitch: 0, camera: first}\n"
                        "  - {time: 0.1, yaw: 90}\n"
                        "  - {time: 1, camera: orbit}\n");
    hx_buffer_release(&text);
}

static hx_fixed up_to(unsigned short seed[3], int32_t most)
{
    return (hx_fixed)(jrand48(seed) % ((int64_t)most * HX_ONE));
}

static void every_pose_reads_back_exactly(void **state)
{
    (void)state;
    unsigned short seed[3] = {6};
    hx_path_key keys[300];
    for (size_t i = 0; i < HX_COUNT(keys); i++) {
        keys[i] = (hx_path_key){(hx_micros)i * 12345,
                                {WHOLE_POSE,
                                 {{up_to(seed, HX_MAX_COORDINATE), up_to(seed, 9), up_to(seed, 1)}},
                                 hx_angle_from_degrees(up_to(seed, 360)),
                                 hx_angle_from_degrees(up_to(seed, 90)),
                                 (hx_camera)(nrand48(seed) % 3)}};
    }
    hx_buffer text = {0};
    hx_path *path = NULL;
    hx_error err;
    assert_ok(hx_write_path(keys, HX_COUNT(keys), hx_buffer_sink(&text), &err), err);
    assert_ok(hx_read_path(&(hx_file){"a.path", hx_buffer_bytes(&text)}, &path, &err), err);
    for (size_t i = 0; i < HX_COUNT(keys); i++) {
        const hx_pose read = hx_path_pose(path, (hx_pose){0}, (hx_time){keys[i].time, HX_SECOND});
        assert_memory_equal(&read, &keys[i].pose, sizeof read);
    }
    hx_path_destroy(path);
    hx_buffer_release(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_key_holds_only_what_it_changes),
                                       cmocka_unit_test(every_pose_reads_back_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

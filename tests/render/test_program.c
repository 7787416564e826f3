/* The real program's output, as a terminal that we did not write shows it. */
#include "tests/render/fixture.h"
#include "tests/support/gallery.h"
#include "tests/support/program.h"
#include "tests/support/terminal.h"

#include "formats/write.h"

#define CRYPT "\"$CHECKOUT/scenes/crypt.snap\""
#define CRYPT_WALK CRYPT " --path \"$CHECKOUT/scenes/crypt.path\""

static const char bare_plan[] = MAP "    ###############\n"
                                    "    #.............#\n"
                                    "    #..#.......#..#\n"
                                    "    #.............#\n"
                                    "    ######...######\n"
                                    "    #.............#\n"
                                    "    #...#.....#...#\n"
                                    "    #.............#\n"
                                    "    #......@......#\n"
                                    "    ###############\n";

static void run(hx_scratch *scratch, const char *scene, const char *color, const char *options)
{
    char command[512];
    (void)snprintf(command, sizeof command, "hexrender %s --color %s %s", scene, color, options);
    if (hx_scratch_run(scratch, command) != 0) {
        fail_msg("%s: %s", command, scratch->err);
    }
}

/* Fills the frame from the last command's output. */
static void decode_still(const hx_scratch *scratch, hx_frame *frame)
{
    test_terminal *terminal = terminal_create(frame->columns, frame->rows + 1);
    terminal_feed(terminal, scratch->out, scratch->out_size);
    terminal_read_frame(terminal, frame);
    terminal_destroy(terminal);
}

static void check_floor(hx_scratch *scratch, const char *scene, const char *color, hx_frame *frame)
{
    run(scratch, scene, color, "--ansi --report=report.json");
    decode_still(scratch, frame);
    int32_t passing = 0;
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        passing += meets_floor(frame->cells[i]);
    }
    const double share = (double)passing / (frame->columns * frame->rows);
    if (share < 0.35) {
        fail_msg("%s in %s: only %.3f of the cells meet the floor", scene, color, share);
    }
    static const char key[] = "\"floor_share\":";
    char *report = hx_scratch_read(scratch, "report.json", NULL);
    const char *field = strstr(report, key);
    assert_near(field != NULL ? strtod(field + strlen(key), NULL) : -1, share, 1e-6);
    free(report);
}

static void default_pictures_meet_the_contrast_floor(void **state)
{
    (void)state;
    static const char *const scenes[] = {"bare.snap", CRYPT};
    hx_scratch *scratch = hx_scratch_create();
    hx_scratch_write(scratch, "bare.snap", bare_plan, sizeof bare_plan - 1);
    hx_frame *frame = NULL;
    assert_done(hx_frame_create(NULL, 120, 36, &frame, NULL));
    for (size_t i = 0; i < HX_COUNT(scenes); i++) {
        check_floor(scratch, scenes[i], "truecolor", frame);
        check_floor(scratch, scenes[i], "256", frame);
    }
    hx_frame_destroy(frame);
    hx_scratch_destroy(scratch);
}

/* The stream for frames 0 to n starts with the one for 0 to n - 1, and the rest is one diff. */
static void replay(hx_scratch *scratch, const char *walk, const char *color, hx_frame *frame)
{
    test_terminal *terminal = terminal_create(frame->columns, frame->rows + 1);
    run(scratch, walk, color, "--size 50x14 --frames 0:7");
    char *stream = strdup(scratch->out);
    size_t fed = 0;
    for (int number = 0; number <= 7; number++) {
        char options[64];
        (void)snprintf(options, sizeof options, "--size 50x14 --frames 0:%d", number);
        run(scratch, walk, color, options);
        assert_true(scratch->out_size > fed);
        assert_int_equal(strncmp(stream, scratch->out, scratch->out_size), 0);
        terminal_feed(terminal, stream + fed, scratch->out_size - fed);
        fed = scratch->out_size;

        (void)snprintf(options, sizeof options, "--size 50x14 --frame %d", number);
        run(scratch, walk, color, options);
        decode_still(scratch, frame);
        assert_terminal_shows(terminal, 0, frame);
        assert_true(terminal_cursor_is_at(terminal, 0, frame->rows));
    }
    free(stream);
    terminal_destroy(terminal);
}

static void replayed_diffs_show_the_frames_as_they_are_alone(void **state)
{
    (void)state;
    hx_scratch *scratch = hx_scratch_create();
    hx_frame *frame = NULL;
    assert_done(hx_frame_create(NULL, 50, 14, &frame, NULL));
    for (const char *const *color = hx_color_depth_names; *color != NULL; color++) {
        replay(scratch, CRYPT_WALK " --fps 4", *color, frame);
    }
    hx_frame_destroy(frame);
    hx_scratch_destroy(scratch);
}

/* Every frame of a whole path, each beside a renderer that has drawn nothing else. */
static void every_diff_of_a_path_shows_the_frame_drawn_alone(void **state)
{
    (void)state;
    enum { COLUMNS = 60, ROWS = 18, FPS = 30 };
    hx_scene *scene = gallery_scene("crypt");
    hx_path *path = gallery_path("crypt");
    studio sequence = studio_create(config_of_size(COLUMNS, ROWS));
    test_terminal *terminal = terminal_create(COLUMNS, ROWS + 1);
    hx_ansi *ansi = NULL;
    assert_done(hx_ansi_create(COLUMNS, ROWS, &ansi, NULL));
    for (int64_t number = 0; number * HX_SECOND <= hx_path_duration(path) * FPS; number++) {
        hx_shot shot = shot_at((hx_time){number, FPS});
        shot.pose = hx_path_pose(path, hx_scene_pose(scene, shot.time), shot.time);
        studio_draw(&sequence, scene, shot);
        const hx_bytes diff = hx_ansi_next(ansi, sequence.frame);
        terminal_feed(terminal, diff.data, diff.size);

        hx_renderer_config config = config_of_size(COLUMNS, ROWS);
        config.single_frame = true;
        studio alone = studio_create(config);
        studio_draw(&alone, scene, shot);
        assert_terminal_shows(terminal, 0, alone.frame);
        studio_destroy(&alone);
    }
    hx_ansi_destroy(ansi);
    terminal_destroy(terminal);
    studio_destroy(&sequence);
    hx_path_destroy(path);
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_pictures_meet_the_contrast_floor),
        cmocka_unit_test(replayed_diffs_show_the_frames_as_they_are_alone),
        cmocka_unit_test(every_diff_of_a_path_shows_the_frame_drawn_alone),
    };
    return cmocka_run_group_tests_name("program", tests, NULL, NULL);
}

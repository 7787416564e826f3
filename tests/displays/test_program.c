/* The pixel displays through the real program. */
#include "tests/golden/fixture.h"

#define AMORTISED "hexrender room.snap --display 1bit --amortise --path turn.path --fps 200 "

static void sequences_are_the_same_however_they_are_made(void **state)
{
    run(*state,
        AMORTISED "--threads 1 --hash=1.txt --png 1.png --report=1.json --cast 1.cast && " AMORTISED
                  "--threads 3 --hash=3.txt --png 3.png --report=3.json --cast 3.cast && " AMORTISED
                  "--frame 17 --hash >17.txt && grep -f 17.txt 1.txt && "
                  "for kind in txt png json cast; do cmp 1.$kind 3.$kind || exit; done",
        0, "frame 17");
}

static void an_animation_starts_as_its_numbered_frame(void **state)
{
    run(*state,
        "for file in all.png 'n{frame}.png'; do "
        "hexrender room.snap --display c64 --path turn.path --frames 5:6 --png $file; done; "
        "hexrender room.snap --display c64 --yaw 90 --time 0.1 --png still.png && cmp still.png "
        "n*6.png && "
        "grep -c fcTL all.png && hexrender diff --json n*5.png n*6.png",
        1, "\"width\": 320, \"height\": 176");
}

static void a_stream_amortises_too(void **state)
{
    run(*state,
        "hexrender convert room.snap - --to json | tr -d '\\n' >room.json && "
        "{ cat room.json; echo; echo '{\"time\": 0.05}'; } | hexrender --stream --display 1bit "
        "--amortise --hash | head -1 | cut -c-16 >first.txt && "
        "hexrender room.snap --display 1bit --amortise --hash | grep -f first.txt",
        0, "room.snap");
}

static void the_preview_changes_no_hash(void **state)
{
    run(*state,
        "hexrender room.snap --display 1bit --hash >bare.txt && "
        "hexrender room.snap --display 1bit --size 30x9 --color none --glyphs ascii --ansi=p.ans "
        "--hash | cmp - bare.txt && "
        "test $(wc -l <p.ans) = 9 && ! LC_ALL=C grep '[^ -~[:cntrl:]]' p.ans && "
        "hexrender room.snap --display 1bit --report",
        0, "\"columns\": 400, \"rows\": 240");
}

static void options_that_make_no_sense_are_refused(void **state)
{
    static const char *const cases[][2] = {
        {"hexrender room.snap --amortise", "--amortise needs --display 1bit"},
        {"hexrender room.snap --display c64 --amortise", "--amortise needs --display 1bit"},
        {"hexrender room.snap --display 1bit --text", "no glyphs for --text"},
        {"hexrender room.snap --display c64 --palette deutan", "--palette does not go with"},
        {"hexrender room.snap --display 1bit --vision tritan", "--vision does not go with"},
        {"hexrender room.snap --display c64 --size 80x24 --png a.png", "is always 160x176"},
        {"hexrender audit room.snap --display c64", "--display does not apply"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        run(*state, cases[i][0], 2, cases[i][1]);
    }
}

static void goldens_are_pictures(void **state)
{
    static const char suite[] =
        "hexrender-suite: 1\n"
        "cases:\n"
        "  - {name: still, scene: ../hall.snap, options: [--display, 1bit]}\n"
        "  - {name: turn, scene: ../hall.snap, options: [--display, c64, --path, ../turn.path, "
        "--fps, 30]}\n";
    hx_scratch *scratch = *state;
    run(scratch, "mkdir golden", 0, "");
    hx_scratch_write(scratch, "hall.snap", hall_scene, sizeof hall_scene - 1);
    hx_scratch_write(scratch, "golden/suite.yaml", suite, sizeof suite - 1);
    run(scratch, "hexrender golden update && hexrender golden check", 0, "2 passed");
    run(scratch,
        "hexrender hall.snap --display 1bit --png golden/mine.png && hexrender diff "
        "golden/mine.png golden/still.png",
        0, "the same");
    run(scratch, MOVE_THE_RAT "hexrender golden check --out out", 1, "of 96000 pixels differ");
    expect(strstr(scratch->out, "rat") != NULL, scratch, "the rat is named");
    run(scratch,
        "hexrender diff out/still.expected.png golden/still.png && test -s out/turn.difference.png",
        0, "");
    run(scratch, "printf '\\n\\ny\\ny\\n' | hexrender golden review && hexrender golden check", 0,
        "[difference] still");
    run(scratch, "truncate -s -40 golden/turn.png && hexrender golden check --json", 1, "damaged");
    run(scratch, "sed -i 's/1bit/terminal/' golden/suite.yaml && hexrender golden update", 0,
        "1 added, 1 updated, 1 removed");
    run(scratch, "test -f golden/mine.png && test ! -e golden/still.png", 0, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(sequences_are_the_same_however_they_are_made),
        CLI_TEST(an_animation_starts_as_its_numbered_frame),
        CLI_TEST(a_stream_amortises_too),
        CLI_TEST(the_preview_changes_no_hash),
        CLI_TEST(options_that_make_no_sense_are_refused),
        CLI_TEST(goldens_are_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

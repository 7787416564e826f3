/* The commands, when an allocation or a write fails. */
#define _GNU_SOURCE /* for memfd_create */
#include "tests/trust/trials.h"

#include <poll.h>
#include <termios.h>

#define SMALL " --size 8x3 --threads 1"
#define ONE_EYE " --color 256 --palette default" SMALL
#define SAMPLE(name) "cp \"$CHECKOUT/tests/convert/samples/" name "\" ."
#define OUTDATED(suite) \
    "hexrender golden update " suite " && sed -i 's/8x3/8x3, --pitch, 30/' " suite

static void every_reader(void **state)
{
    static const trial jobs[] = {
        {.arguments = "info cell.snap"},
        {.arguments = "info json.snap --json"},
        {.arguments = "info plan.snap"},
        {.arguments = "info version-1.snapb", .preparation = SAMPLE("version-1.snapb")},
        {.arguments = "info graph.vox"},
        {.arguments = "info model.snap"},
        {.arguments = "info doom.wad"},
        {.arguments = "info udmf.wad --iwad doom.wad"},
        {.arguments = "info yard.tmx"},
        {.arguments = "info yard.tmj"},
        {.arguments = "info boards.sok"},
        {.arguments = "info maze.cub"},
        {.arguments = "info field.map"},
        {.arguments = "--stream --hash" SMALL, .input = "game.jsonl"},
    };
    run_trials(*state, jobs, HX_COUNT(jobs));
}

static void every_output(void **state)
{
    static const trial jobs[] = {
        {.arguments = "plain.txt --ansi=out/a --text=out/b --hash=out/c --report=out/d "
                      "--png out/e.png --narrate=out/f" SMALL,
         .preparation = "echo old >out/a && echo old >out/e.png"},
        {.arguments = "plain.txt --path turn.path --fps 10 --cast out/a --png out/b.png "
                      "--wav out/c" SMALL},
        {.arguments = "plain.txt --frames 0:1 --png out/{frame}.png" SMALL},
        {.arguments = "json.snap --display c64 --png out/a.png --threads 1"},
        {.arguments = "levels --png out/{name}.png --hash --size 8x3 --threads 2",
         .preparation = "mkdir levels && cp plain.txt model.snap cube.vox levels"},
        {.arguments = "convert plan.snap out/a.snap --force",
         .preparation = "echo old >out/a.snap"},
        {.arguments = "convert graph.vox out/a.snapb"},
        {.arguments = "convert plain.txt - --to json"},
        {.arguments = "generate --seed 1 --rooms 4 out/a.snap"},
    };
    run_trials(*state, jobs, HX_COUNT(jobs));
}

static void every_judge(void **state)
{
    static const trial jobs[] = {
        {.arguments = "diff a.ans b.ans",
         .preparation = "hexrender plain.txt --ansi=a.ans --png a.png" SMALL
                        " && hexrender maze.cub --ansi=b.ans --png b.png" SMALL,
         .status = 1},
        {.arguments = "diff a.png b.png --difference out/a.png", .status = 1},
        {.arguments = "golden update out --threads 1",
         .preparation = "sed s,plain,../plain, suite.yaml >out/suite.yaml && " OUTDATED(
             "out/suite.yaml") " && cp out/a.0.ans out/stale.ans"},
        {.arguments = "golden review out --threads 1",
         .preparation =
             "sed s,plain,../plain, suite.yaml >out/suite.yaml && "
             "echo '  - {name: gone, scene: ../plain.txt}' >>out/suite.yaml && " OUTDATED(
                 "out/suite.yaml") " && sed -i /gone/d out/suite.yaml && printf '\\ny\\ny\\n' "
                                   ">answers",
         .input = "answers"},
        {.arguments = "golden check --threads 1 suite.yaml --json=out/a --junit out/b "
                      "--html out/c --out out/d",
         .preparation = OUTDATED("suite.yaml"),
         .status = 1},
        {.arguments = "audit dark.snap --write-baseline out/a --json=out/b --junit out/c --html "
                      "out/d" ONE_EYE,
         .preparation = "echo '{\"hexrender\": 1, \"ambient\": 0, \"lantern\": 0, ' '\"grid\": "
                        "{\"map\": [\"#$#\", \"#@#\"]}}' >dark.snap"},
        {.arguments = "audit json.snap --baseline accepted" ONE_EYE,
         .preparation =
             "hexrender audit dark.snap --write-baseline accepted --json=report" ONE_EYE},
        {.arguments = "merge report --junit out/a", .status = 1},
    };
    run_trials(*state, jobs, HX_COUNT(jobs));
}

/* Answers the queries, sets off after the first frame, and quits after the second or a pause. */
static const char *sit_at(int terminal, pid_t program, fault_plan plan)
{
    enum { PAUSE_MS = 300, CLEARS_AT_START = 3 };
    static const char *const replies[][2] = {{"\033[6n", "\033[1;2R"}, {"\033[c", "\033[?64c"}};
    (void)program;
    hx_buffer shown = {0};
    size_t answered[HX_COUNT(replies)] = {0};
    for (bool is_open = true; is_open;) {
        const bool has_news = poll(&(struct pollfd){terminal, POLLIN, 0}, 1, PAUSE_MS) > 0;
        is_open = !has_news || read_more(terminal, &shown);
        const bool has_begun = count_of(text_of(&shown), "\033[2J") >= CLEARS_AT_START;
        const char *keys = has_begun && !has_news ? "q" : "";
        for (size_t i = 0; i < HX_COUNT(replies); i++) {
            for (; answered[i] < count_of(text_of(&shown), replies[i][0]); answered[i]++) {
                (void)!write(terminal, replies[i][1], strlen(replies[i][1]));
                keys = i > 0 || answered[i] == 0 ? keys : answered[i] == 1 ? "w" : "q";
            }
        }
        (void)!write(terminal, keys, strlen(keys));
    }
    const bool is_given_back =
        count_of(text_of(&shown), "\033[?1049l") >= count_of(text_of(&shown), "\033[?1049h");
    hx_buffer_release(&shown);
    struct termios modes;
    assert_int_equal(tcgetattr(terminal, &modes), 0);
    return (modes.c_lflag & ECHO) == 0                   ? "the terminal is left with no echo"
           : plan.kind == FAULT_MEMORY && !is_given_back ? "the screen is not given back"
                                                         : NULL;
}

static void every_game(void **state)
{
    static const trial jobs[] = {
        {.arguments = "play plain.txt --screenreader --record out/a.path --force",
         .preparation = "echo old >out/a.path && printf 'forward\\nthreats\\ngo exit\\n' >typed",
         .input = "typed"},
        {.arguments = "play plain.txt --record out/a.path --force --fps 500" SMALL,
         .preparation = "echo old >out/a.path",
         .attend = sit_at},
        {.arguments = "--stream --live --fps 500 --duration 0.004" SMALL,
         .input = "game.jsonl",
         .attend = sit_at},
    };
    run_trials(*state, jobs, HX_COUNT(jobs));
}

int __wrap_main(int argc, char **argv)
{
    heed_arguments(argc, argv);
    const struct CMUnitTest tests[] = {
        SAMPLES_TEST(every_reader),
        SAMPLES_TEST(every_output),
        SAMPLES_TEST(every_judge),
        SAMPLES_TEST(every_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

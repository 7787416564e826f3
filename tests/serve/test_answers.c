/* What the service answers, and that it is what the command line prints. */
#include "tests/serve/fixture.h"

#include "tests/wad/writer.h"
#include <sys/inotify.h>

static const char keep_scene[] = "hexrender: 1\n"
                                 "legend: {x: {actor: doom}, L: {door: {lock: red}}}\n"
                                 "species: {doom: {glyph: D, color: '#ff0000', lethal: true}}\n"
                                 "grid:\n"
                                 "  map: |\n"
                                 "    ###\n"
                                 "    #.#\n"
                                 "    #L#\n"
                                 "    #.#\n"
                                 "    #x#\n"
                                 "    #.#\n"
                                 "    #+#\n"
                                 "    #@#\n"
                                 "    ###\n";

static void each_format_is_the_command_lines(void **state)
{
    static const char *const formats[] = {"ansi",   "text",    "png",  "hash",
                                          "report", "narrate", "cast", "wav"};
    static const char *const shots[][2] = {
        {"", ""},
        {"&size=40x12&view=corner&color=256&palette=deutan&no-flicker&time=0.5",
         "--size 40x12 --view corner --color 256 --palette deutan --no-flicker --time 0.5"},
        {"&size=40x12&path=turn.path", "--size 40x12 --path turn.path"},
        {"&size=30x9&duration=1&frames=0:2&camera=orbit&reduced-motion=true&pace=off",
         "--size 30x9 --duration 1 --frames 0:2 --camera orbit --reduced-motion"},
    };
    served *site = serve(state, "");
    for (size_t shot = 0; shot < HX_COUNT(shots); shot++) {
        for (size_t i = 0; i < HX_COUNT(formats); i++) {
            (void)get(site,
                      words_of("/render/room.snap?format=%s%s", formats[i], shots[shot][0]).text);
            expect_as_printed(
                site, words_of("hexrender room.snap --%s=- %s", formats[i], shots[shot][1]).text);
        }
    }
    (void)get(site, "/render/room.snap?format=png&path=turn.path&fps=400");
    assert_non_null(strstr(site->head, "chunked"));
    expect_as_printed(site, "hexrender room.snap --png=- --path turn.path --fps 400");
    (void)post(site, "/render?format=report&yaw=20", importing_scene);
    expect_as_printed(site, "hexrender - --report --yaw 20 <model.snap");
    (void)get(site, "/info/room.snap");
    expect_as_printed(site, "hexrender info room.snap --json");
    shell(site, "cp \"$CHECKOUT/scenes/unreadable.snap\" 'a b&c.snap'");
    (void)get(site, "/audit/a%20b%26c.snap?color=16&palette=default&size=60x18");
    expect_as_printed(
        site, "hexrender audit 'a b&c.snap' --json --color 16 --palette default --size 60x18");
    stop(site);
}

static void save_wad(const served *site, const char *name, wad_writer *wad)
{
    hx_buffer file = finish_wad(wad);
    hx_scratch_write(site->files, name, file.data, file.size);
    hx_buffer_release(&file);
}

/* In the second map, an imp is there only at the hardest skills. */
static void write_wads(const served *site)
{
    const room hall = {.ceiling = ROOM};
    const item start = {.type = 1, .x = 32, .flags = EVERY_SKILL};
    wad_writer wad = {0};
    put_map(&wad, "MAP01", &(map_sketch){1, {hall}, {start}}, HX_WAD_DOOM, NULL);
    put_map(&wad, "MAP11",
            &(map_sketch){2, {hall, hall}, {start, {.type = 3001, .x = 190, .flags = 4}}},
            HX_WAD_DOOM, NULL);
    save_wad(site, "doom.wad", &wad);
    put_art(&wad);
    save_wad(site, "art.wad", &wad);
}

static void displays_and_other_games_levels_are_the_command_lines(void **state)
{
    static const char *const cases[][2] = {
        {"render/room.snap?display=1bit&format=png", "room.snap --display 1bit --png=-"},
        {"render/room.snap?display=c64&format=png", "room.snap --display c64 --png=-"},
        {"render/room.snap?display=c64&size=40x12", "room.snap --display c64 --size 40x12"},
        {"render/room.snap?display=c64&format=png&path=turn.path&fps=20",
         "room.snap --display c64 --png=- --path turn.path --fps 20"},
        {"render/room.snap?display=1bit&amortise&format=hash&path=turn.path",
         "room.snap --display 1bit --amortise --hash --path turn.path"},
        {"render/room.snap?display=1bit&amortise&format=hash&path=turn.path&frame=5",
         "room.snap --display 1bit --amortise --hash --path turn.path --frame 5"},
        {"render/room.snap?tracer=column", "room.snap --tracer column"},
        {"render/maze.txt?roof=sky", "maze.txt --roof sky"},
        {"render/doom.wad?size=40x12", "doom.wad --size 40x12"},
        {"render/doom.wad?size=40x12&map=MAP11&skill=5",
         "doom.wad --size 40x12 --map MAP11 --skill 5"},
        {"render/doom.wad?size=40x12&budget", "doom.wad --size 40x12 --budget"},
        {"render/doom.wad?size=40x12&map=MAP11&budget=work=9&frames=3:8",
         "doom.wad --size 40x12 --map MAP11 --budget=work=9 --frames 3:8"},
        {"render/doom.wad?size=40x12&iwad=art.wad", "doom.wad --size 40x12 --iwad art.wad"},
        {"audit/doom.wad?size=40x12&color=256", "audit doom.wad --json --size 40x12 --color 256"},
        {"info/doom.wad?map=MAP11&skill=5", "info doom.wad --json --map MAP11 --skill 5"},
        {"info/doom.wad?map=MAP11&skill=1", "info doom.wad --json --map MAP11 --skill 1"},
    };
    served *site = serve(state, "");
    write_wads(site);
    shell(site, "printf '####\\n#@.#\\n####\\n' >maze.txt");
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        (void)get(site, words_of("/%s", cases[i][0]).text);
        expect_as_printed(site, words_of("hexrender %s", cases[i][1]).text);
    }
    expect_get(site, "/render/room.snap?display=c64&format=text", 400, "no glyphs");
    expect_get(site, "/cell/room.snap?display=c64&cell=80,175", 200, "\"cable-rat\"");
    expect_get(site, "/cell/room.snap?display=1bit&cell=399,239", 200, "\"material\": null");
    stop(site);
}

static void stats_and_every_warning_are_passed_on(void **state)
{
    served *site = serve(state, "");
    expect_get(site, "/render/room.snap?format=stats&frames=0:1", 200, "present");
    assert_null(strstr(site->head, "ETag"));
    assert_int_equal(get(site, "/render/room.snap?fps=5&slice=1&at=0.5,0.5,0"), 200);
    assert_non_null(strstr(site->head, "Hexrender-Warning: --fps has no effect"));
    assert_non_null(strstr(site->head, "; --slice has no effect without --camera tactical; "
                                       "room.snap: the camera is inside a wall"));
    stop(site);
}

static void curl_plays_a_path(void **state)
{
    served *site = serve(state, "");
    shell(site, words_of("hexrender room.snap --path turn.path >printed && curl -fsS --noproxy '*' "
                         "'http://localhost:%d/render/room.snap?path=turn.path' | cmp - printed",
                         site->port)
                    .text);
    stop(site);
}

static void errors_say_what_is_wrong(void **state)
{
    static const struct {
        const char *target;
        int status;
        const char *part;
    } cases[] = {
        {"/nothing", 404, "try /scenes"},
        {"/render/", 404, "not among the files"},
        {"/render/absent.snap", 404, "absent.snap: not among"},
        {"/render", 405, "takes POST"},
        {"/render/room.snap?colour=16", 400, "did you mean --color?"},
        {"/render/room.snap?size=0x0", 400, "--size takes"},
        {"/render/room.snap?size", 400, "--size needs a value"},
        {"/render/room.snap?bob=no", 400, "--bob takes no value"},
        {"/render/room.snap?format=gif", 400, "format takes"},
        {"/render/room.snap?view=%1b[2J%ff", 400, "no view \\\"\\\\x1b[2J\\\\xff"},
        {"/render/room.snap?time=1&frame=2", 400, "keep one"},
        {"/render/room.snap?open=nothing", 400, "no door has the id"},
        {"/render/room.snap?path=absent.path", 404, "absent.path"},
        {"/render/broken.snap", 422, "broken.snap:2:"},
        {"/audit/broken.snap", 422, "broken.snap:2:"},
        {"/cell/room.snap?cell=120,0", 400, "to 119,35"},
        {"/cell/room.snap", 400, "give cell="},
        {"/walk/room.snap?move=1", 400, "move takes"},
        {"/scenes?size=1x1", 400, "takes no parameters"},
    };
    served *site = serve(state, "");
    shell(site, "printf 'hexrender: 1\\ngird: 3\\n' >broken.snap");
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        expect_get(site, cases[i].target, cases[i].status, cases[i].part);
    }
    assert_int_equal(post(site, "/render", ""), 400);
    assert_int_equal(post(site, "/render", "hexrender: [1"), 422);
    assert_int_equal(post(site, "/render/room.snap", room_scene), 405);
    assert_non_null(strstr(site->head, "Allow: GET, HEAD"));
    assert_int_equal(hear(site, begin_request(site, "HEAD", "/render/room.snap?duration=9", "")),
                     200);
    assert_int_equal(site->size, 0);
    expect_get(site, "/health", 200, "\"ok\"");
    assert_int_equal(metric(site, "requests_total{endpoint=\"render\",code=\"422\"}"), 2);
    assert_int_equal(metric(site, "request_seconds_count"), HX_COUNT(cases) + 6);
    stop(site);
}

static words condition_of(const served *site)
{
    const char *tag = strstr(site->head, "ETag: ");
    assert_non_null(tag);
    return words_of("If-None-Match: W/\"old\", %.18s\r\n", tag + strlen("ETag: "));
}

static void saving_any_file_refreshes_the_answer(void **state)
{
    static const char target[] = "/render/model.snap?format=hash&path=turn.path&size=20x8";
    static const char *const saves[] = {
        "echo 'player: {at: [0, -3, 0]}' >>model.snap",
        "head -c -1 cube.vox >new && printf '\\77' >>new && mv new cube.vox",
        "sed -i s/90/70/ turn.path"};
    served *site = serve(state, "");
    assert_int_equal(get(site, target), 200);
    for (size_t i = 0; i < HX_COUNT(saves); i++) {
        const words condition = condition_of(site), before = words_of("%s", site->body);
        assert_int_equal(get_with(site, target, condition.text), 304);
        assert_int_equal(get_with(site, words_of("%s&pitch=-5", target).text, condition.text), 200);
        shell(site, saves[i]);
        (void)get_with(site, target, condition.text);
        expect_as_printed(site, "hexrender model.snap --hash --path turn.path --size 20x8");
        assert_string_not_equal(site->body, before.text);
    }
    assert_int_equal(metric(site, "cache_loads_total"), 3);
    shell(site, "mv cube.vox gone");
    expect_get(site, target, 422, "cube.vox");
    assert_int_equal(metric(site, "cache_scenes"), 0);
    shell(site, "mv gone cube.vox");
    assert_int_equal(get(site, target), 200);
    stop(site);
}

static void the_cache_keeps_to_its_limit(void **state)
{
    served *site = serve(state, "--cache 4");
    shell(site, "for n in 0 1 2 3 4 5; do cp room.snap $n.snap; done; "
                "{ echo 'hexrender: 1'; echo 'voxels:'; echo '  size: [1024, 1024, 32]'; "
                "echo '  boxes: [{from: [0, 0, 0], to: [1024, 1024, 1], material: stone}]'; "
                "} >vast.snap; sed -i 's/1024/4096/g' vast.snap");
    for (int i = 0; i < 6; i++) {
        assert_int_equal(get(site, "/render/room.snap?size=8x4"), 200);
        assert_int_equal(get(site, words_of("/render/%d.snap?size=8x4", i).text), 200);
        assert_in_range(metric(site, "cache_bytes"), 1 << 20, 4 << 20);
    }
    assert_true(metric(site, "cache_evictions_total") > 0);
    assert_int_equal(metric(site, "cache_loads_total"), 7); /* room.snap was never the oldest */
    expect_get(site, "/render/vast.snap", 413, "4 MiB");
    /* Small scenes, which take far more to read. */
    shell(site, "{ cat room.snap; printf 'x-padding: ['; yes 1, | head -n 60000 | tr -d '\\n'; "
                "echo '1]'; } >padded.snap; "
                "{ printf '<map orientation=\"orthogonal\" width=\"1\" height=\"1\" "
                "tilewidth=\"8\" tileheight=\"8\">'; "
                "yes '<a/>' | head -n 60000; echo '</map>'; } >padded.tmx; "
                "printf 'hexrender: 1\\nimport: padded.tmx\\n' >tiled.snap");
    expect_get(site, "/render/padded.snap", 413, "4 MiB");
    expect_get(site, "/render/tiled.snap", 413, "4 MiB");
    /* Its fault would be found only once it had all been parsed. */
    shell(
        site,
        "{ printf '{\"hexrender\": 1, \"x-padding\": ['; yes '{},' | head -n 60000; } >open.snap");
    expect_get(site, "/render/open.snap", 413, "4 MiB");
    assert_int_equal(get(site, "/render/room.snap?size=200x60"), 200);
    assert_true(metric(site, "cache_bytes") <= 4 << 20);
    stop(site);
}

static void a_listing_reads_only_the_files_that_have_changed(void **state)
{
    served *site = serve(state, "");
    shell(site, "echo notes >a.txt; printf '###\\n#@#\\n###\\n' >b.txt");
    expect_get(site, "/scenes", 200, "b.txt");
    assert_null(strstr(site->body, "a.txt"));
    const int watcher = inotify_init1(IN_NONBLOCK);
    char events[256];
    for (const char *name = "ab"; *name != '\0'; name++) {
        assert_true(inotify_add_watch(watcher,
                                      words_of("%s/work/%c.txt", site->files->root, *name).text,
                                      IN_ACCESS) >= 0);
    }
    expect_get(site, "/scenes", 200, "b.txt");
    assert_int_equal(read(watcher, events, sizeof events), -1);
    assert_int_equal(close(watcher), 0);
    shell(site, "cat b.txt >a.txt; echo notes >b.txt");
    expect_get(site, "/scenes", 200, "a.txt");
    assert_null(strstr(site->body, "b.txt"));
    stop(site);
}

static void a_paged_world_keeps_to_its_memory_and_may_be_cut_short(void **state)
{
    served *site = serve(state, "--memory 1");
    shell(site,
          "echo '{\"hexrender\": 1, \"player\": {\"at\": [9, 9, 1]}, \"voxels\": {\"size\": [2048, "
          "32, 32], "
          "\"boxes\": [{\"from\": [0, 0, 0], \"to\": [2048, 32, 1], \"material\": \"stone\"}]}}' "
          ">road.snap && "
          "hexrender convert road.snap road.snapb && "
          "printf 'hexrender-path: 1\\nkeys: [{time: 0}, {time: 9, at: [2000, 9, 1]}]' >far.path");
    (void)get(site, "/render/road.snapb?size=20x6&path=far.path&fps=2&pace=off");
    expect_as_printed(site, "hexrender road.snapb --size 20x6 --path far.path --fps 2");
    expect_get(site, "/audit/road.snapb", 200, "does not fit in 1 MiB");

    const int film = begin_request(site, "GET", "/render/road.snapb?size=20x6&path=far.path", "");
    await_metric(site, "streams", 1);
    shell(site, ": >road.snapb");
    assert_int_equal(hear(site, film), 200);
    assert_false(site->is_whole);
    expect_get(site, "/render/road.snapb", 422, "road.snapb");
    stop(site);
}

static void walking_meets_walls_doors_and_threats(void **state)
{
    served *site = serve(state, "");
    hx_scratch_write(site->files, "keep.snap", keep_scene, sizeof keep_scene - 1);
    expect_get(site, "/walk/room.snap?view=corner", 200,
               "[1.5, 1.5, 0.0], \"yaw\": 45.0, \"pitch\": -10.0");
    expect_get(site, "/walk/room.snap?move=1,0.25", 200, "[4.5, 1.75, 0.0]");
    expect_get(site, "/walk/room.snap?move=0,-2", 200, "\"blocked\": true");
    expect_get(site, "/walk/model.snap", 200, "\"at\": null");
    expect_answer(site, "a framed model", 200, "\"yaw\": 325.0, \"pitch\": -27.0");
    expect_get(site, "/walk/keep.snap?move=0,1", 200, "\"opened\"");
    expect_get(site, "/walk/keep.snap?move=0,3.95&open=door-2", 200, "\"killed-by\"");
    expect_answer(site, "past the threat", 200, "[1.5, 5.4");
    expect_get(site, "/walk/keep.snap?move=0,1&at=1.5,5.5,0", 200, "\"locked-out\"");
    (void)get(site, "/render/keep.snap?open=door-1&open=door-2&camera=tactical");
    expect_as_printed(site, "hexrender keep.snap --open door-2 --open door-1 --camera tactical");
    stop(site);
}

static void a_cell_is_described_as_the_report_has_it(void **state)
{
    served *site = serve(state, "");
    expect_get(site, "/render/room.snap?format=report", 200, "\"threat\"");
    const char *mark = strstr(site->body, "\"threat\"");
    const long column = strtol(strstr(mark, "\"column\":") + strlen("\"column\":"), NULL, 10);
    const long row = strtol(strstr(mark, "\"row\":") + strlen("\"row\":"), NULL, 10);
    const words contrast = words_of("%.16s", strstr(mark, "\"contrast\":"));
    expect_get(site, words_of("/cell/room.snap?cell=%ld,%ld", column, row).text, 200,
               contrast.text);
    expect_answer(site, "the rat", 200, "\"name\": \"cable-rat\"");
    shell(site, "printf 'hexrender: 1\\nambient: 9\\nlantern: 0\\ngrid: {map: [\"###\", \"#@#\", "
                "\"###\"]}' >even.snap");
    expect_get(site, "/cell/even.snap?cell=60,18", 200, "\"material\": \"stone\", \"light\": ");
    /* A wall has less of the ambient light than a floor has. */
    assert_in_range(strtol(strstr(site->body, "\"light\":") + strlen("\"light\":"), NULL, 10), 6,
                    9);
    expect_get(site, "/cell/model.snap?cell=0,0", 200, "\"material\": null, \"light\": null");
    stop(site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVE_TEST(each_format_is_the_command_lines),
        SERVE_TEST(displays_and_other_games_levels_are_the_command_lines),
        SERVE_TEST(stats_and_every_warning_are_passed_on),
        SERVE_TEST(curl_plays_a_path),
        SERVE_TEST(errors_say_what_is_wrong),
        SERVE_TEST(saving_any_file_refreshes_the_answer),
        SERVE_TEST(the_cache_keeps_to_its_limit),
        SERVE_TEST(a_listing_reads_only_the_files_that_have_changed),
        SERVE_TEST(a_paged_world_keeps_to_its_memory_and_may_be_cut_short),
        SERVE_TEST(walking_meets_walls_doors_and_threats),
        SERVE_TEST(a_cell_is_described_as_the_report_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Who is answered, and what can be read. */
#include "tests/serve/fixture.h"

#include "cmd/options/options.h"

#define TOKEN "0123456789abcdef-token"
#define REFUSAL "not among the files that are served"

static void it_does_not_start_unsafely(void **state)
{
    static const char *const cases[][2] = {
        {"hexrender serve --address 0.0.0.0 --port 0 --root absent", "needs a token"},
        {"hexrender serve --address :: --port 0 --root absent", "needs a token"},
        {"hexrender serve --allow-host levels.test --port 0 --root absent", "needs a token"},
        {"HEXRENDER_TOKEN= hexrender serve --port 0", "16 to 256"},
        {"echo short | hexrender serve --port 0 --token-file -", "16 to 256"},
        {"hexrender serve --token " TOKEN, "--token-file"},
        {"hexrender serve --address levels.test", "--address takes"},
        {"hexrender serve --root absent", "absent: cannot serve"},
        {"hexrender serve room.snap", "--root"},
    };
    served *site = serve(state, "");
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        expect(hx_scratch_run(site->files, cases[i][0]) == 2 && said_only(site->files, cases[i][1]),
               site->files, cases[i][0]);
    }
    assert_int_equal(
        hx_scratch_run(site->files, words_of("hexrender serve --port %d", site->port).text), 2);
    assert_true(said_only(site->files, "already in use"));
    stop(site);
}

static void a_token_is_needed_once_there_is_one(void **state)
{
    static const char *const wrong[] = {
        "", "Authorization: Bearer \r\n", "Authorization: Basic " TOKEN "\r\n",
        "Authorization: Bearer " TOKEN "x\r\n", "Authorization: Bearer 0123456789abcdef\r\n"};
    static const char *const targets[] = {"/render/room.snap", "/render/absent.snap", "/scenes",
                                          "/metrics"};
    static const char *const starts[][2] = {{"HEXRENDER_TOKEN=" TOKEN, "--allow-host levels.test"},
                                            {"printf '\\357\\273\\277" TOKEN "\\r\\n' >token;",
                                             "--allow-host levels.test --token-file token"}};
    for (size_t start = 0; start < HX_COUNT(starts); start++) {
        served *site = serve_with(state, starts[start][0], starts[start][1]);
        for (size_t i = 0; i < HX_COUNT(wrong) * HX_COUNT(targets); i++) {
            assert_int_equal(
                get_with(site, targets[i / HX_COUNT(wrong)], wrong[i % HX_COUNT(wrong)]), 401);
        }
        assert_int_equal(post(site, "/render", room_scene), 401);
        assert_int_equal(get_with(site, "/scenes",
                                  "Host: Levels.test:80\r\nAuthorization: bearer " TOKEN "\r\n"),
                         200);
        assert_int_equal(
            get_with(site, "/scenes", "Host: other.test\r\nAuthorization: Bearer " TOKEN "\r\n"),
            403);
        assert_int_equal(get(site, "/health"), 200);
        assert_int_equal(get(site, "/"), 200);
        stop(site);
        assert_null(strstr(site->server->out, TOKEN));
    }
}

static void other_hosts_and_sites_are_refused(void **state)
{
    static const char *const refused[] = {"Host: other.test",
                                          "Host: localhost.other.test",
                                          "Host: 127.0.0.1.other.test",
                                          "Host: localhost:1@other.test",
                                          "Host: 192.0.2.1",
                                          "Host: [::1",
                                          "Host: ",
                                          "Origin: http://other.test",
                                          "Origin: http://localhost:1",
                                          "Origin: null",
                                          "Referer: http://localhost.other.test/",
                                          "Sec-Fetch-Site: cross-site",
                                          "Sec-Fetch-Site: same-site"};
    static const char *const allowed[] = {"Host: 127.0.0.1:9",
                                          "Host: [::1]:9",
                                          "Host: LOCALHOST",
                                          "Origin: http://localhost",
                                          "Referer: http://localhost/a",
                                          "Sec-Fetch-Site: none",
                                          "Sec-Fetch-Site: same-origin"};
    served *site = serve(state, "");
    for (size_t i = 0; i < 2 * HX_COUNT(refused); i++) {
        (void)get_with(site, i % 2 == 0 ? "/" : "/scenes", words_of("%s\r\n", refused[i / 2]).text);
        expect_answer(site, refused[i / 2], 403, "does not answer");
    }
    for (size_t i = 0; i < HX_COUNT(allowed); i++) {
        (void)get_with(site, "/scenes", words_of("%s\r\n", allowed[i]).text);
        expect_answer(site, allowed[i], 200, "room.snap");
    }
    assert_int_equal(hear(site, dial(site, "GET /scenes HTTP/1.0\r\n\r\n")), 400);
    assert_int_equal(get(site, "/"), 200);
    assert_non_null(
        strstr(site->head, "Content-Security-Policy: default-src 'none'; script-src 'self';"));
    assert_null(strstr(site->head, "Access-Control"));
    stop(site);
}

/* Each of these names, with any ending, is a good file that must not be read. */
static void furnish_outside(served *site)
{
    shell(site, "mkdir ../beyond ../work-too .hidden sub && "
                "for f in room.snap cube.vox turn.path; do e=${f#*.}; "
                "for to in ../beyond/a ../work-too/a .hidden/a .a; do cp $f $to.$e; done; "
                "cp $f plain-$e; mkfifo pipe.$e; mkdir folder.$e; ln -s ../beyond/a.$e out.$e; "
                "ln -s \"$PWD/../beyond/a.$e\" absolute.$e; ln -s .a.$e unhidden.$e; "
                "ln -s plain-$e renamed.$e; ln -s loop.$e loop.$e; ln -s ../beyond/no dangling.$e; "
                "cp $f a.$e; ln -s ../a.$e sub/up.$e; ln -s \"$PWD/a.$e\" sub/full.$e; done; "
                "ln -s ../beyond door; ln -s sub inner");
}

static void nothing_outside_the_root_is_read(void **state)
{
    served *site = serve(state, "");
    furnish_outside(site);
    const words beside = words_of("%s/beyond/a", site->files->root),
                alike = words_of("%s/work-too/a", site->files->root),
                inside = words_of("%s/work/a", site->files->root);
    const char *const barred[] = {"../beyond/a", "../beyond/absent", "sub/../../beyond/a",
                                  "../work/a",   "door/a",           "door/../work/a",
                                  beside.text,   alike.text,         "out",
                                  "absolute",    "dangling",         "loop",
                                  ".a",          ".hidden/a",        ".hidden/../a",
                                  "unhidden",    "renamed",          "pipe",
                                  "folder"};
    const char *const open[] = {"a", "./sub/../a", "sub//up", "inner/full", inside.text};
    for (size_t i = 0; i < HX_COUNT(barred) + HX_COUNT(open); i++) {
        const bool is_open = i >= HX_COUNT(barred);
        const char *name = is_open ? open[i - HX_COUNT(barred)] : barred[i];
        const words targets[] = {words_of("/render/%s.snap?size=4x2", name),
                                 words_of("/info/%s.vox", name),
                                 words_of("/audit/%s.vox?size=4x2", name),
                                 words_of("/render/a.snap?size=4x2&time=0&path=%s.path", name),
                                 words_of("/render/a.snap?size=4x2&iwad=%s.vox", name)};
        for (size_t j = 0; j < HX_COUNT(targets); j++) {
            expect_get(site, targets[j].text, is_open ? 200 : 404, is_open ? "" : REFUSAL);
        }
        const words scene = words_of("hexrender: 1\nimport: {file: \"%s.vox\"}\n", name);
        (void)post(site, "/render?size=4x2", scene.text);
        expect_answer(site, scene.text, is_open ? 200 : 422, is_open ? "" : REFUSAL);
        hx_scratch_write(site->files, "importer.snap", scene.text, strlen(scene.text));
        expect_get(site, "/info/importer.snap", is_open ? 200 : 422, is_open ? "" : REFUSAL);
    }
    expect_get(site, "/render/%2e%2e%2fbeyond%2fa.snap", 404, REFUSAL);
    expect_get(site, "/render/plain-snap", 404, REFUSAL);
    expect_get(site, "/render/plain-snap%00.snap", 404, REFUSAL);
    expect_get(site, "/render/turn.path", 404, REFUSAL);
    expect_get(site, "/render/-", 404, REFUSAL);
    expect_get(site, "/render/a.snap?path=room.snap", 404, REFUSAL);
    (void)post(site, "/render", "hexrender: 1\nimport: {file: plain-vox}\n");
    expect_answer(site, "importing a file of no known kind", 422, REFUSAL);

    shell(site, "rm a.snap && ln -s ../beyond/a.snap a.snap");
    expect_get(site, "/render/a.snap", 404, REFUSAL);
    expect_get(site, "/scenes", 200, "\"sub/up.vox\"");
    assert_int_equal(count_of(site->body, "\"path\""), 7);
    stop(site);
}

static void what_a_map_names_is_guarded_and_watched(void **state)
{
    static const char map[] =
        "<map orientation='orthogonal' width='2' height='1' tilewidth='9' tileheight='18'>"
        "<tileset firstgid='1' source='%s'/><layer name='walls' width='2' height='1'>"
        "<data encoding='csv'>1,0</data></layer></map>";
    static const char set[] =
        "<tileset name='set' tilewidth='9' tileheight='18' tilecount='1' columns='1'>"
        "<image source='%s' width='9' height='18'/></tileset>";
    static const char *const cases[][2] = {{"../set.tsx", "art.png"},  {"private.json", "art.png"},
                                           {"private.tsx", "art.png"}, {"set.tsx", "../art.png"},
                                           {"set.tsx", "out.png"},     {"set.tsx", "later.png"}};
    served *site = serve(state, "");
    shell(site, "hexrender room.snap --size 1x1 --png art.png && cp art.png .. && ln -s ../art.png "
                "out.png && "
                "for e in json tsx txt map; do echo '{hexrender: SECRET' >private.$e; done; ln -s "
                "private.txt link.snap");
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        const words level = words_of(map, cases[i][0]), tiles = words_of(set, cases[i][1]);
        hx_scratch_write(site->files, "level.tmx", level.text, strlen(level.text));
        hx_scratch_write(site->files, "set.tsx", tiles.text, strlen(tiles.text));
        hx_scratch_write(site->files, "../set.tsx", tiles.text, strlen(tiles.text));
        expect_get(site, "/info/level.tmx", 200, REFUSAL);
    }
    shell(site, "cp art.png later.png");
    (void)get(site, "/info/level.tmx");
    expect_as_printed(site, "hexrender info level.tmx --json");
    assert_null(strstr(site->body, "missing"));

    /* An editor empties a file before it writes it. */
    shell(site, "mv set.tsx whole && : >set.tsx");
    expect_get(site, "/info/level.tmx", 200, REFUSAL);
    shell(site, "cat whole >set.tsx");
    (void)get(site, "/info/level.tmx");
    expect_as_printed(site, "hexrender info level.tmx --json");

    expect_get(site, "/render/private.json", 404, REFUSAL);
    expect_get(site, "/render/private.txt", 404, REFUSAL);
    expect_get(site, "/render/private.map", 404, REFUSAL);
    expect_get(site, "/render/art.png", 404, REFUSAL);
    expect_get(site, "/render/link.snap", 422, REFUSAL);
    (void)post(site, "/render", "hexrender: 1\nimport: {file: private.txt}\n");
    expect_answer(site, "importing text that is no level", 422, REFUSAL);
    expect_get(site, "/scenes", 200, "level.tmx");
    assert_null(strstr(site->body, "private"));
    stop(site);
}

static void no_request_writes_a_file(void **state)
{
    served *site = serve(state, "");
    char *before = inventory(site->files);
    for (hx_option_id id = 0; id < HX_OPTION_COUNT; id++) {
        const hx_option *option = &hx_option_table[id];
        const bool names_file =
            option->value_name != NULL &&
            (strcmp(option->value_name, "FILE") == 0 || strcmp(option->value_name, "DIR") == 0);
        assert_false(names_file && hx_option_http_uses[id] == HX_HTTP_VALUE);
        for (int i = 0; i < 2 && (names_file || hx_option_http_uses[id] == HX_HTTP_REFUSED); i++) {
            const words target =
                words_of("/%s/room.snap?%s=written", i == 0 ? "render" : "audit", option->name);
            const bool is_read = hx_option_http_uses[id] == HX_HTTP_INPUT_FILE;
            expect_get(site, target.text, is_read ? 404 : 400, is_read ? REFUSAL : "not allowed");
        }
    }
    assert_int_equal(hear(site, begin_request(site, "PUT", "/render/new.snap", "")), 405);
    assert_int_equal(hear(site, begin_request(site, "DELETE", "/render/room.snap", "")), 405);
    stop(site);
    expect_inventory(site->files, before, "serve");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVE_TEST(it_does_not_start_unsafely),
        SERVE_TEST(a_token_is_needed_once_there_is_one),
        SERVE_TEST(other_hosts_and_sites_are_refused),
        SERVE_TEST(nothing_outside_the_root_is_read),
        SERVE_TEST(what_a_map_names_is_guarded_and_watched),
        SERVE_TEST(no_request_writes_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

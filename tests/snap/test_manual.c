/* The manual's examples load, and it names all that is built in. */
#include "tests/snap/fixture.h"

static char *read_page(const char *path)
{
    static char page[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    page[fread(page, 1, sizeof page - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return page;
}

/* The next YAML example after `*rest`, which moves past it; no bytes after the last. */
static hx_bytes next_example(const char **rest)
{
    static const char fence[] = "```yaml\n";
    const char *start = strstr(*rest, fence);
    if (start == NULL) {
        return (hx_bytes){NULL, 0};
    }
    start += strlen(fence);
    *rest = start + strcspn(start, "`");
    return (hx_bytes){(const uint8_t *)start, (size_t)(*rest - start)};
}

static void the_examples_load(void **state)
{
    (void)state;
    const char *rest = read_page("docs/scenes.md");
    int count = 0;
    for (hx_bytes text = next_example(&rest); text.size > 0; text = next_example(&rest)) {
        hx_scene_destroy(scene_of_bytes(text));
        count++;
    }
    assert_true(count >= 4);
    rest = read_page("docs/paths.md");
    hx_path *path = NULL;
    hx_error err;
    assert_ok(hx_read_path(&(hx_file){"a.path", next_example(&rest)}, &path, &err), err);
    hx_path_destroy(path);
}

/* Gives the text after the name. */
static const char *assert_named(const char *text, const char *name)
{
    char quoted[64];
    (void)snprintf(quoted, sizeof quoted, "`%s`", name);
    const char *found = strstr(text, quoted);
    if (found == NULL) {
        fail_msg("docs/scenes.md lacks %s, or has it out of order", quoted);
    }
    return found;
}

static void every_built_in_name_is_listed(void **state)
{
    const char *const *const lists[] = {
        hx_stratum_names, hx_material_class_names, hx_texture_names, hx_posture_names,
        hx_event_names,   hx_condition_names,      hx_particle_names};
    (void)state;
    const char *page = read_page("docs/scenes.md");
    for (size_t i = 0; i < HX_COUNT(lists); i++) {
        for (const char *const *name = lists[i]; *name != NULL; name++) {
            assert_named(page, *name);
        }
    }
    hx_scene *scene = scene_of(ROOM);
    size_t count = 0;
    const hx_species *species = hx_scene_species(scene, &count);
    for (size_t i = 0; i < count; i++) {
        assert_named(page, species[i].name);
    }
    const hx_material *materials = hx_scene_materials(scene, &count);
    const char *rest = strstr(page, "Built in, from index 0");
    for (size_t i = 0; i < count; i++) {
        assert_non_null(rest);
        rest = assert_named(rest, materials[i].name);
    }
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_load),
        cmocka_unit_test(every_built_in_name_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

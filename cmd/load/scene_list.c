#include "cmd/load/scene_list.h"

#include "cmd/load/load.h"
#include "cmd/os/input.h"
#include "cmd/os/message.h"
#include "formats/read.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct folder {
    const char *path;
    bool excluded;
} folder;

/* One operand's search. */
typedef struct search {
    hx_scene_list *list;
    const hx_options *options;
    size_t root_length;
    HX_ARRAY(folder) waiting;
} search;

static hx_status add_scene(hx_scene_list *list, const char *name, bool from_folder, hx_error *err)
{
    hx_listed_scene scene = {.name = name, .from_folder = from_folder};
    /* A name that leads nowhere is reported in its turn, when it is loaded. */
    if ((hx_is_standard_stream(name) ? fstat(STDIN_FILENO, &scene.info)
                                     : stat(name, &scene.info)) != 0) {
        scene.info = (struct stat){0};
    }
    return HX_PUSH(NULL, list->scenes, scene) ? HX_OK : hx_fail_memory(err);
}

static bool is_excluded(const search *walk, const char *path)
{
    const char *inside = path + walk->root_length;
    const char *const spellings[] = {path, inside + strspn(inside, "/"), hx_base_name(path)};
    for (size_t glob = 0; glob < walk->options->excludes.count; glob++) {
        for (size_t i = 0; i < HX_COUNT(spellings); i++) {
            if (fnmatch(walk->options->excludes.items[glob], spellings[i], 0) == 0) {
                return true;
            }
        }
    }
    return false;
}

static char *join(hx_arena *arena, const char *parent, const char *name)
{
    const size_t length = strlen(parent);
    const size_t size = length + strlen(name) + 2;
    char *path = hx_arena_allocate(arena, size, 1);
    if (path != NULL) {
        (void)snprintf(path, size, "%s%s%s", parent, parent[length - 1] == '/' ? "" : "/", name);
    }
    return path;
}

static hx_status visit_entry(search *walk, folder parent, const char *name, hx_error *err)
{
    const char *path = join(&walk->list->names, parent.path, name);
    if (path == NULL) {
        return hx_fail_memory(err);
    }
    const folder entry = {path, parent.excluded || is_excluded(walk, path)};
    struct stat info;
    /* Links to folders are not followed, so a search cannot loop. */
    if (lstat(path, &info) == 0 && S_ISDIR(info.st_mode)) {
        return HX_PUSH(NULL, walk->waiting, entry) ? HX_OK : hx_fail_memory(err);
    }
    bool is_level = hx_is_scene_name(name);
    if (!is_level && hx_is_doubtful_name(name)) {
        HX_TRY(hx_glance_at(path, walk->list->earlier, &walk->list->glances, &is_level, err));
    }
    if (!is_level || (stat(path, &info) == 0 && !S_ISREG(info.st_mode))) {
        walk->list->not_scenes++;
    } else if (entry.excluded) {
        walk->list->excluded++;
    } else {
        return add_scene(walk->list, path, true, err);
    }
    return HX_OK;
}

/* Hidden names hold version control, editors' locks and macOS's resource forks. */
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static hx_status visit_folder(search *walk, folder parent, hx_error *err)
{
    struct dirent **entries = NULL;
    const int count = scandir(parent.path, &entries, is_visible, NULL);
    if (count < 0 && errno == ENOMEM) {
        return hx_fail_memory(err);
    }
    if (count < 0 && !parent.excluded) {
        hx_say("%s: cannot search: %s", parent.path, strerror(errno));
        walk->list->incomplete = true;
    }
    hx_status status = HX_OK;
    for (int i = 0; i < count; i++) {
        if (status == HX_OK) {
            status = visit_entry(walk, parent, entries[i]->d_name, err);
        }
        free(entries[i]);
    }
    free((void *)entries);
    return status;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(((const hx_listed_scene *)first)->name, ((const hx_listed_scene *)second)->name);
}

hx_status hx_scene_list_search(hx_scene_list *list, const hx_options *options, const char *root,
                               hx_error *err)
{
    search walk = {.list = list, .options = options, .root_length = strlen(root)};
    const size_t before = list->scenes.count;
    hx_status status = visit_folder(&walk, (folder){root, false}, err);
    while (status == HX_OK && walk.waiting.count > 0) {
        status = visit_folder(&walk, walk.waiting.items[--walk.waiting.count], err);
    }
    hx_release(NULL, walk.waiting.items);
    list->folders++;
    if (list->scenes.count > before) {
        qsort(list->scenes.items + before, list->scenes.count - before, sizeof(hx_listed_scene),
              compare_names);
    } else if (status == HX_OK) {
        hx_say("%s: no scenes found in this folder", root);
        list->incomplete = true;
    }
    return status;
}

static hx_status add_operand(hx_scene_list *list, const hx_options *options, const char *name,
                             hx_claims *claims, hx_error *err)
{
    const size_t first = list->scenes.count;
    HX_TRY(add_scene(list, name, false, err));
    if (S_ISDIR(list->scenes.items[first].info.st_mode) && !hx_is_standard_stream(name)) {
        list->scenes.count--;
        HX_TRY(hx_scene_list_search(list, options, name, err));
    }
    for (size_t i = first; i < list->scenes.count; i++) {
        const hx_listed_scene *scene = &list->scenes.items[i];
        HX_TRY(hx_claim_input(claims, hx_input_label(scene->name), &scene->info, false, err));
    }
    return HX_OK;
}

/* A scene's faults are reported later, in its turn. */
static hx_status claim_imports(hx_scene_list *list, const hx_options *options, hx_claims *claims,
                               hx_error *err)
{
    for (size_t i = 0; i < list->scenes.count; i++) {
        hx_listed_scene *listed = &list->scenes.items[i];
        if (S_ISREG(listed->info.st_mode) && !hx_is_standard_stream(listed->name)) {
            const hx_status status = hx_load_survey(listed->name, &options->import, claims);
            if (status == HX_ERROR_MEMORY) {
                return hx_fail(err, status, "%s: out of memory", listed->name);
            }
            listed->broken = status != HX_OK;
        }
    }
    return HX_OK;
}

/* A broken scene stays, or two that import each other would both vanish without a word. */
static size_t drop_imported(hx_scene_list *list, const hx_claims *claims)
{
    const size_t before = list->scenes.count;
    list->scenes.count = 0;
    for (size_t i = 0; i < before; i++) {
        const hx_listed_scene scene = list->scenes.items[i];
        if (!scene.from_folder || scene.broken || !hx_claims_has_import(claims, &scene.info)) {
            list->scenes.items[list->scenes.count++] = scene;
        }
    }
    return before - list->scenes.count;
}

hx_status hx_scene_list_gather(hx_scene_list *list, const hx_options *options, bool protect_imports,
                               hx_claims *claims, hx_error *err)
{
    for (size_t i = 0; i < options->operands.count; i++) {
        HX_TRY(add_operand(list, options, options->operands.items[i].text, claims, err));
    }
    if (list->scenes.count > 1 && (protect_imports || list->folders > 0)) {
        HX_TRY(claim_imports(list, options, claims, err));
    }
    const size_t imported = drop_imported(list, claims);
    const size_t skipped = imported + list->excluded + list->not_scenes;
    if (skipped > 0) {
        hx_say("skipped %zu file%s: %zu imported by a scene, %zu excluded, %zu of other kinds",
               skipped, skipped == 1 ? "" : "s", imported, list->excluded, list->not_scenes);
    }
    return HX_OK;
}

void hx_scene_list_release(hx_scene_list *list)
{
    hx_release(NULL, list->scenes.items);
    hx_arena_release(&list->names);
    hx_glances_release(&list->glances);
}

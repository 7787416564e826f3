#include "cmd/commands/golden/stale.h"

#include "cmd/commands/golden/trial.h"
#include "cmd/os/input.h"
#include "cmd/os/message.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct survey {
    const hx_golden_run *run;
    hx_stale_visitor *visit;
    void *context;
    hx_arena files;
    hx_names in_use;
} survey;

static int has_golden_ending(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');
    return ending != NULL && (strcmp(ending, ".ans") == 0 || strcmp(ending, ".png") == 0);
}

static bool was_written_here(const hx_golden_run *run, const char *path, hx_golden *golden)
{
    struct stat info;
    hx_input input = {0};
    hx_file_name own_path;
    const bool is_own =
        lstat(path, &info) == 0 && S_ISREG(info.st_mode) &&
        hx_input_read(path, HX_INPUT_REGULAR, &input, NULL) == HX_OK &&
        hx_golden_read_head(&(hx_file){path, {input.data, input.size}}, golden, NULL) == HX_OK &&
        strcmp(golden->suite, hx_base_name(run->path.text)) == 0 &&
        hx_golden_path(run, golden->name, golden->display, &own_path, NULL) == HX_OK &&
        strcmp(own_path.text, path) == 0;
    hx_input_release(&input);
    return is_own;
}

static hx_status consider(const survey *folder, const char *file, hx_error *err)
{
    hx_file_name path;
    HX_TRY(hx_file_name_beside(folder->run->path.text, file, &path, err));
    hx_golden golden = {0};
    const bool is_stale = hx_names_find(&folder->in_use, file) < 0 &&
                          was_written_here(folder->run, path.text, &golden);
    const hx_status status =
        is_stale ? folder->visit(folder->context, golden.name, path.text, err) : HX_OK;
    hx_golden_release(&golden);
    return status;
}

static hx_status walk(survey *folder, hx_error *err)
{
    hx_file_name path;
    for (size_t i = 0; i < folder->run->suite.cases.count; i++) {
        HX_TRY(hx_golden_path(folder->run, folder->run->suite.cases.items[i].name,
                              folder->run->case_options[i].renderer.display, &path, err));
        const char *file = hx_base_name(path.text);
        const char *kept = hx_arena_copy(&folder->files, file, strlen(file));
        if (kept == NULL || !hx_names_set(&folder->in_use, kept, 0)) {
            return hx_fail_memory(err);
        }
    }
    HX_TRY(hx_file_name_beside(folder->run->path.text, ".", &path, err));
    struct dirent **entries = NULL;
    const int count = scandir(path.text, &entries, has_golden_ending, alphasort);
    hx_status status = count < 0 ? hx_fail_system(err, path.text, "search") : HX_OK;
    for (int i = 0; i < count; i++) {
        status = status == HX_OK ? consider(folder, entries[i]->d_name, err) : status;
        free(entries[i]);
    }
    free((void *)entries);
    return status;
}

hx_status hx_visit_stale(const hx_golden_run *run, hx_stale_visitor *visit, void *context,
                         hx_error *err)
{
    survey folder = {.run = run, .visit = visit, .context = context};
    const hx_status status = walk(&folder, err);
    hx_names_release(&folder.in_use);
    hx_arena_release(&folder.files);
    return status;
}

static hx_status count_one(void *count, const char *name, const char *path, hx_error *err)
{
    (void)name, (void)path, (void)err;
    ++*(size_t *)count;
    return HX_OK;
}

/* NULL if they all load. */
static const char *find_broken_case(hx_golden_run *run)
{
    hx_desk desk = {0};
    const char *broken = NULL;
    for (size_t i = 0; broken == NULL && i < run->suite.cases.count; i++) {
        const hx_chosen_case each = {&run->suite.cases.items[i], &run->case_options[i], 0};
        hx_trial trial = {.chosen = &each};
        broken = hx_trial_load(run, &desk, &trial, NULL) == HX_OK ? NULL : each.written->name;
        hx_trial_release(&trial);
    }
    hx_desk_release(&desk);
    return broken;
}

hx_status hx_visit_prunable(hx_golden_run *run, hx_stale_visitor *visit, void *context,
                            hx_error *err)
{
    size_t count = 0;
    HX_TRY(hx_visit_stale(run, count_one, &count, err));
    const char *broken = count > 0 ? find_broken_case(run) : NULL;
    if (broken != NULL) {
        hx_say("no stale golden was removed, because the case \"%s\" does not load", broken);
    }
    return count > 0 && broken == NULL ? hx_visit_stale(run, visit, context, err) : HX_OK;
}

hx_status hx_remove_stale(const char *path, hx_error *err)
{
    return unlink(path) == 0 || errno == ENOENT ? HX_OK : hx_fail_system(err, path, "remove");
}

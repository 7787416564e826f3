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

/* Leaves `golden` without a name if the file is not one, or cannot be read. */
static hx_status read_head(const char *path, hx_golden *golden, hx_error *err)
{
    struct stat info;
    if (lstat(path, &info) != 0 || !S_ISREG(info.st_mode)) {
        return HX_OK;
    }
    hx_input input;
    hx_status status = hx_input_read(path, HX_INPUT_REGULAR, &input, NULL);
    if (status == HX_OK) {
        status = hx_golden_read_head(&(hx_file){path, {input.data, input.size}}, golden, NULL);
    }
    hx_input_release(&input);
    if (status != HX_OK) {
        hx_golden_release(golden);
        *golden = (hx_golden){0};
    }
    return status == HX_ERROR_MEMORY ? hx_fail_memory(err) : HX_OK;
}

static bool was_written_here(const hx_golden_run *run, const char *path, const hx_golden *golden)
{
    hx_file_name own_path;
    return golden->name != NULL && strcmp(golden->suite, hx_base_name(run->path.text)) == 0 &&
           hx_golden_path(run, golden->name, golden->display, &own_path, NULL) == HX_OK &&
           strcmp(own_path.text, path) == 0;
}

static hx_status consider(const survey *folder, const char *file, hx_error *err)
{
    if (hx_names_find(&folder->in_use, file) >= 0) {
        return HX_OK;
    }
    hx_file_name path;
    hx_golden golden = {0};
    HX_TRY(hx_file_name_beside(folder->run->path.text, file, &path, err));
    HX_TRY(read_head(path.text, &golden, err));
    const hx_status status = was_written_here(folder->run, path.text, &golden)
                                 ? folder->visit(folder->context, golden.name, path.text, err)
                                 : HX_OK;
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

/* Leaves `broken` alone if they all load. */
static hx_status find_broken_case(hx_golden_run *run, const char **broken, hx_error *err)
{
    hx_desk desk = {0};
    hx_status status = HX_OK;
    for (size_t i = 0; status == HX_OK && i < run->suite.cases.count; i++) {
        const hx_chosen_case each = {&run->suite.cases.items[i], &run->case_options[i], 0};
        hx_trial trial = {.chosen = &each};
        status = hx_trial_load(run, &desk, &trial, NULL);
        *broken = status != HX_OK ? each.written->name : *broken;
        hx_trial_release(&trial);
    }
    hx_desk_release(&desk);
    return status == HX_ERROR_MEMORY ? hx_fail_memory(err) : HX_OK;
}

hx_status hx_visit_prunable(hx_golden_run *run, hx_stale_visitor *visit, void *context,
                            hx_error *err)
{
    size_t count = 0;
    HX_TRY(hx_visit_stale(run, count_one, &count, err));
    const char *broken = NULL;
    HX_TRY(count > 0 ? find_broken_case(run, &broken, err) : HX_OK);
    if (broken != NULL) {
        hx_say("no stale golden was removed, because the case \"%s\" does not load", broken);
    }
    return count > 0 && broken == NULL ? hx_visit_stale(run, visit, context, err) : HX_OK;
}

hx_status hx_remove_stale(const char *path, hx_error *err)
{
    return unlink(path) == 0 || errno == ENOENT ? HX_OK : hx_fail_system(err, path, "remove");
}

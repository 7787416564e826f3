#include "cmd/commands/golden/trial.h"

#include "cmd/load/load.h"
#include "cmd/os/input.h"
#include "cmd/os/message.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

const char *const hx_trial_picture_names[3] = {"expected", "actual", "difference"};

void hx_desk_release(void *desk)
{
    hx_desk *kept = desk;
    hx_easel_release(&kept->easel);
    hx_scene_destroy(kept->scene);
    hx_ansi_destroy(kept->ansi);
    hx_buffer_release(&kept->head);
    hx_buffer_release(&kept->frames);
}

void hx_trial_release(hx_trial *trial)
{
    hx_golden_release(&trial->expected);
    hx_golden_release(&trial->actual);
    hx_frame_destroy(trial->difference);
    hx_path_destroy(trial->camera_path);
}

static hx_status load_scene(hx_golden_run *run, hx_desk *desk, const char *name,
                            const hx_import_options *import, hx_error *err)
{
    if (desk->scene != NULL && strcmp(desk->scene_name, name) == 0 &&
        hx_import_options_equal(&desk->import, import)) {
        return HX_OK;
    }
    hx_scene_destroy(desk->scene);
    desk->scene = NULL;
    desk->scene_name = name;
    desk->import = *import;
    hx_file_name path;
    HX_TRY(hx_suite_input(run, name, &path, err));
    return hx_load_scene(path.text, import, &run->claims, &desk->scene, err);
}

hx_status hx_trial_load(hx_golden_run *run, hx_desk *desk, hx_trial *trial, hx_error *err)
{
    const hx_options *options = trial->chosen->options;
    const char *scene = trial->chosen->written->scene;
    HX_TRY(load_scene(run, desk, scene, &options->import, err));
    if (options->path != NULL) {
        hx_file_name path;
        HX_TRY(hx_suite_input(run, options->path, &path, err));
        HX_TRY(hx_load_path(path.text, &run->claims, &trial->camera_path, err));
    }
    hx_timeline timeline;
    HX_TRY(hx_timeline_plan(options, trial->camera_path, &timeline, err));
    return hx_request_plan(options, desk->scene, scene, trial->camera_path, &timeline,
                           &trial->request, err);
}

static hx_status draw(const hx_golden_run *run, hx_desk *desk, hx_trial *trial, hx_shown *shown,
                      hx_error *err)
{
    const hx_timeline *timeline = &trial->request.timeline;
    trial->actual = (hx_golden){.name = trial->chosen->written->name,
                                .suite = hx_base_name(run->path.text),
                                .look_revision = HX_LOOK_REVISION,
                                .depth = trial->chosen->options->style.depth,
                                .display = trial->chosen->options->renderer.display,
                                .is_sequence = timeline->is_sequence,
                                .first = timeline->first,
                                .last = timeline->last};
    for (int64_t number = timeline->first; number <= timeline->last; number++) {
        hx_drawn_frame drawn;
        HX_TRY(hx_easel_draw(&desk->easel, &trial->request, number, &drawn, err));
        HX_TRY(hx_golden_add(&trial->actual, &drawn, err));
        hx_shown_add(shown, drawn.frame);
    }
    return HX_OK;
}

static hx_status spell(hx_desk *desk, const hx_golden *golden, hx_error *err)
{
    const hx_frame *frame = desk->easel.frame;
    if (desk->ansi == NULL || desk->ansi_columns != frame->columns ||
        desk->ansi_rows != frame->rows) {
        hx_ansi_destroy(desk->ansi);
        desk->ansi = NULL;
        desk->ansi_columns = frame->columns;
        desk->ansi_rows = frame->rows;
        HX_TRY(hx_ansi_create(frame->columns, frame->rows, &desk->ansi, err));
    }
    desk->head.size = desk->frames.size = 0;
    HX_TRY(hx_golden_write_head(hx_buffer_sink(&desk->head), golden, err));
    return hx_golden_write_frames(hx_buffer_sink(&desk->frames), golden, desk->ansi, err);
}

/* Neither a merge's markers nor the rows of a second picture would be. */
static bool is_lines_of_objects(const uint8_t *line, const uint8_t *end)
{
    while (line != NULL && line < end && *line == '{') {
        line = memchr(line, '\n', (size_t)(end - line));
        line = line != NULL ? line + 1 : NULL;
    }
    return line == end;
}

/* Nearly every golden matches, and printing a frame is far quicker than parsing one. Only the
 * inventory, between the two parts, may differ: it explains failures and causes none. */
static bool is_spelled_alike(const hx_desk *desk, hx_bytes file)
{
    const hx_buffer *head = &desk->head, *frames = &desk->frames;
    if (file.size < head->size + frames->size) {
        return false;
    }
    const uint8_t *file_frames = file.data + file.size - frames->size;
    return memcmp(file.data, head->data, head->size) == 0 &&
           memcmp(file_frames, frames->data, frames->size) == 0 &&
           is_lines_of_objects(file.data + head->size, file_frames);
}

static bool has_same_marks(const hx_still *one, const hx_still *other)
{
    bool same = other != NULL && one->mark_count == other->mark_count;
    for (size_t i = 0; same && i < one->mark_count; i++) {
        const hx_named_mark *a = &one->marks[i], *b = &other->marks[i];
        same = strcmp(a->id, b->id) == 0 && a->role == b->role && a->column == b->column &&
               a->row == b->row && a->contrast_percent == b->contrast_percent;
    }
    return same;
}

static bool is_dated(const hx_golden *expected, const hx_golden *actual)
{
    bool dated = expected->look_revision != actual->look_revision ||
                 expected->depth != actual->depth || expected->first != actual->first ||
                 strcmp(expected->name, actual->name) != 0 ||
                 strcmp(expected->suite, actual->suite) != 0;
    for (size_t i = 0; i < actual->key_count; i++) {
        const hx_still *key = &actual->keys[i];
        dated = dated || !has_same_marks(key, hx_golden_key(expected, key->number));
    }
    return dated;
}

/* One whose suite is no longer there, having been renamed, is free to be taken over. */
static bool belongs_elsewhere(const hx_golden_run *run, const hx_golden *golden)
{
    hx_file_name other;
    return golden->suite != NULL && strcmp(golden->suite, hx_base_name(run->path.text)) != 0 &&
           hx_file_name_beside(run->path.text, golden->suite, &other, NULL) == HX_OK &&
           access(other.text, F_OK) == 0;
}

static hx_standing judge(const hx_golden_run *run, hx_bytes bytes, hx_trial *trial)
{
    const char *path = trial->path.text;
    if (bytes.size > 0 && !hx_is_golden(bytes)) {
        hx_error_set(&trial->problem, HX_ERROR_INVALID,
                     "%s is not a golden, so update will not replace it; move it away", path);
        return HX_GOLDEN_FOREIGN;
    }
    const hx_status status =
        hx_golden_read(&(hx_file){path, bytes}, &trial->expected, &trial->problem);
    if (belongs_elsewhere(run, &trial->expected)) {
        hx_error_set(&trial->problem, HX_ERROR_INVALID,
                     "%s is a golden of %s; rename one of the two cases", path,
                     trial->expected.suite);
        return HX_GOLDEN_FOREIGN;
    }
    if (status != HX_OK) {
        return status == HX_ERROR_UNSUPPORTED || status == HX_ERROR_MEMORY ? HX_GOLDEN_UNJUDGED
                                                                           : HX_GOLDEN_DAMAGED;
    }
    hx_compare_goldens(&trial->expected, &trial->actual, 0, &trial->diff);
    return trial->diff.differs                          ? HX_GOLDEN_DIFFERS
           : is_dated(&trial->expected, &trial->actual) ? HX_GOLDEN_DATED
                                                        : HX_GOLDEN_SAME;
}

static hx_status take_inventory(hx_trial *trial, const hx_shown *shown, hx_error *err)
{
    const hx_request *request = &trial->request;
    hx_golden *actual = &trial->actual;
    actual->inventory = hx_allocate(NULL, 1, sizeof *actual->inventory);
    if (actual->inventory == NULL) {
        return hx_fail_memory(err);
    }
    hx_shot shots[HX_KEY_FRAMES];
    for (size_t i = 0; i < actual->key_count; i++) {
        shots[i] = hx_aim_shot(&request->aim,
                               hx_timeline_time(&request->timeline, actual->keys[i].number));
    }
    hx_inventory_take(actual->inventory, request->aim.scene, shots, actual->key_count,
                      &request->options->style, shown);
    for (size_t i = 0; i < actual->key_count && actual->display == HX_DISPLAY_TERMINAL; i++) {
        HX_TRY(hx_still_index(&actual->keys[i], actual->inventory, err));
    }
    return HX_OK;
}

static hx_status consult_golden(const hx_golden_run *run, const hx_desk *desk, hx_trial *trial,
                                const hx_shown *shown, hx_error *err)
{
    if (access(trial->path.text, F_OK) != 0 && errno == ENOENT) {
        trial->standing = HX_GOLDEN_MISSING;
        return take_inventory(trial, shown, err);
    }
    hx_input input;
    hx_status status = hx_input_read(trial->path.text, HX_INPUT_REGULAR, &input, err);
    const hx_bytes bytes = {input.data, input.size};
    if (status == HX_OK && !is_spelled_alike(desk, bytes)) {
        status = take_inventory(trial, shown, err);
        trial->standing = status == HX_OK ? judge(run, bytes, trial) : HX_GOLDEN_UNJUDGED;
    }
    hx_input_release(&input);
    return status;
}

static hx_status choose_pictures(hx_desk *desk, hx_trial *trial, hx_error *err)
{
    const hx_golden_diff *diff = &trial->diff;
    if (trial->standing == HX_GOLDEN_DIFFERS && diff->before != NULL) {
        HX_TRY(
            hx_draw_changes(diff->before->frame, diff->after->frame, 0, &trial->difference, err));
        trial->pictures[0] = diff->before->frame;
        trial->pictures[1] = diff->after->frame;
        trial->pictures[2] = trial->difference;
    } else if (diff->frames > 0) {
        hx_drawn_frame drawn;
        HX_TRY(hx_easel_draw(&desk->easel, &trial->request, diff->telling_frame, &drawn, err));
        trial->pictures[1] = drawn.frame;
    } else {
        trial->pictures[1] = trial->actual.keys[0].frame;
    }
    return HX_OK;
}

static hx_status hold(hx_golden_run *run, hx_desk *desk, hx_trial *trial, hx_error *err)
{
    hx_shown shown = {0};
    HX_TRY(hx_golden_path(run, trial->chosen->written->name,
                          trial->chosen->options->renderer.display, &trial->path, err));
    HX_TRY(hx_trial_load(run, desk, trial, err));
    HX_TRY(draw(run, desk, trial, &shown, err));
    HX_TRY(spell(desk, &trial->actual, err));
    HX_TRY(consult_golden(run, desk, trial, &shown, err));
    const bool has_failed =
        trial->standing >= HX_GOLDEN_DIFFERS && trial->standing != HX_GOLDEN_UNJUDGED;
    return has_failed ? choose_pictures(desk, trial, err) : HX_OK;
}

void hx_trial_hold(hx_golden_run *run, hx_desk *desk, const hx_chosen_case *chosen, hx_trial *trial)
{
    *trial = (hx_trial){.chosen = chosen};
    if (hold(run, desk, trial, &trial->problem) != HX_OK) {
        trial->standing = HX_GOLDEN_UNJUDGED;
    }
}

static void describe_difference(const hx_golden_diff *diff, hx_finding finding, hx_case *result)
{
    finding.rule = "differs";
    finding.subject =
        diff->explanation.subject != NULL ? diff->explanation.subject : finding.subject;
    hx_case_find(result, finding, "%s", diff->message);
    for (size_t i = 0; i < diff->explanation.note_count; i++) {
        hx_case_note(result, diff->explanation.notes[i]);
    }
    if (diff->frames > 0) {
        hx_case_number(result, "frames", diff->frames, 1);
        hx_case_number(result, "first_frame", diff->first_frame, 1);
    }
    if (diff->before != NULL && diff->after->frame->bitmap.pixels != NULL) {
        hx_case_number(result, "pixels", (int64_t)diff->cells.different, 1);
    } else if (diff->before != NULL) {
        hx_case_number(result, "cells", (int64_t)diff->cells.different, 1);
        hx_case_number(result, "glyphs", (int64_t)diff->cells.glyphs, 1);
        hx_case_number(result, "colors", (int64_t)diff->cells.colors, 1);
    } else if (diff->frames > 0) {
        char advice[HX_NOTE_BYTES];
        (void)snprintf(advice, sizeof advice,
                       "the one picture is frame %" PRId64 " as it is now; to keep that frame "
                       "whole, add a case with --frame %" PRId64,
                       diff->telling_frame, diff->telling_frame);
        hx_case_note(result, advice);
    }
}

hx_case hx_trial_result(const hx_trial *trial)
{
    const hx_suite_case *written = trial->chosen->written;
    hx_case result = hx_case_begin(trial->chosen->index, written->name, trial->path.text);
    hx_finding finding = {
        .subject = written->name, .file = written->source.file, .line = written->source.line};
    if (trial->standing == HX_GOLDEN_DIFFERS) {
        describe_difference(&trial->diff, finding, &result);
    } else if (trial->standing == HX_GOLDEN_MISSING) {
        finding.rule = "missing";
        hx_case_find(&result, finding, "%s is missing; `hexrender golden update` writes it",
                     trial->path.text);
    } else if (trial->standing == HX_GOLDEN_UNJUDGED) {
        hx_case_break(&result, written->source, &trial->problem);
    } else if (trial->standing >= HX_GOLDEN_DAMAGED) {
        finding.rule = "damaged";
        hx_case_find(&result, finding, "%s", trial->problem.message);
    }
    return result;
}

static hx_status write_text(const hx_trial *trial, const hx_desk *desk, hx_buffer *text,
                            hx_error *err)
{
    HX_TRY(hx_buffer_append(text, desk->head.data, desk->head.size, err));
    HX_TRY(hx_golden_write_inventory(hx_buffer_sink(text), &trial->actual, err));
    return hx_buffer_append(text, desk->frames.data, desk->frames.size, err);
}

hx_status hx_trial_golden(const hx_trial *trial, const hx_desk *desk, hx_buffer *file,
                          hx_error *err)
{
    if (trial->standing >= HX_GOLDEN_FOREIGN) {
        *err = trial->problem;
        return err->status;
    }
    struct stat info;
    if (lstat(trial->path.text, &info) == 0 && S_ISLNK(info.st_mode)) {
        return hx_fail(err, HX_ERROR_IO,
                       "%s is a link, and goldens are written only in the suite's own folder",
                       trial->path.text);
    }
    if (trial->actual.display == HX_DISPLAY_TERMINAL) {
        return write_text(trial, desk, file, err);
    }
    hx_buffer text = {0};
    hx_status status = write_text(trial, desk, &text, err);
    if (status == HX_OK) {
        status = hx_golden_write_sheet(hx_buffer_sink(file), &trial->actual, hx_buffer_bytes(&text),
                                       err);
    }
    hx_buffer_release(&text);
    return status;
}

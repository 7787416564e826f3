#include "cmd/commands/commands.h"

#include "cmd/batch/scenes.h"
#include "formats/read.h"

/* In "room.snap --ansi out.ans" the last word was meant as a file to write, but in
 * "--ansi room.snap" it is the scene. */
static bool was_meant_as_output(hx_operand operand, bool is_alone)
{
    if (operand.after_output == NULL || hx_is_standard_stream(operand.text) ||
        hx_is_scene_name(operand.text)) {
        return false;
    }
    struct stat info;
    if (stat(operand.text, &info) != 0) {
        return true;
    }
    const char *ending = strrchr(operand.text, '.');
    return !S_ISDIR(info.st_mode) && (!is_alone || (ending != NULL && strcmp(ending, ".ans") == 0));
}

static hx_status check_operands(const hx_options *options, hx_error *err)
{
    size_t readers_of_stdin = options->path != NULL && hx_is_standard_stream(options->path);
    for (size_t i = 0; i < options->operands.count; i++) {
        const hx_operand operand = options->operands.items[i];
        if (was_meant_as_output(operand, options->operands.count == 1)) {
            return hx_fail(err, HX_ERROR_USAGE, "%s is not a scene; to write to it, use %s=%s",
                           operand.text, operand.after_output, operand.text);
        }
        if (hx_is_path_name(operand.text)) {
            return hx_fail(err, HX_ERROR_USAGE,
                           "%s is a camera path; to follow it, name a scene and use --path %s",
                           operand.text, operand.text);
        }
        readers_of_stdin += hx_is_standard_stream(operand.text);
    }
    if (readers_of_stdin > 1) {
        return hx_fail(err, HX_ERROR_USAGE, "standard input (-) can be read only once");
    }
    if (options->operands.count == 0) {
        return hx_fail(err, HX_ERROR_USAGE, "name a scene to render%s; see hexrender --help",
                       options->given[HX_OPTION_PNG] || options->given[HX_OPTION_CAST] ||
                               options->given[HX_OPTION_WAV]
                           ? " (the word after --png, --cast or --wav is the file to write)"
                           : "");
    }
    return HX_OK;
}

/* Supplies the default output, and tells whether any goes to a file. */
static bool settle_outputs(hx_options *options)
{
    bool any = false;
    bool any_file = false;
    int on_stdout = 0;
    for (size_t id = 0; id < HX_OUTPUT_COUNT; id++) {
        const char *file = options->outputs[id];
        any = any || file != NULL;
        any_file = any_file || (file != NULL && !hx_is_standard_stream(file));
        on_stdout += file != NULL && hx_is_standard_stream(file);
    }
    /* Stats make way for whatever they are the stats of. */
    const char **stats = &options->outputs[HX_OPTION_STATS];
    if (on_stdout > 1 && *stats != NULL && hx_is_standard_stream(*stats)) {
        *stats = "/dev/fd/2";
    }
    if (!any) {
        options->outputs[HX_OPTION_ANSI] = "-";
    }
    return any_file;
}

static hx_status render(hx_options *options, hx_scene_list *list, hx_claims *claims,
                        size_t *bad_scenes, hx_error *err)
{
    for (hx_option_id id = 0; id < HX_OPTION_COUNT; id++) {
        if (options->given[id] && (hx_option_table[id].group & HX_GROUP_STREAM) != 0) {
            return hx_fail(err, HX_ERROR_USAGE, "--%s needs --stream", hx_option_table[id].name);
        }
    }
    HX_TRY(check_operands(options, err));
    HX_TRY(hx_scene_list_gather(list, options, settle_outputs(options), claims, err));
    if (list->scenes.count == 0) {
        return HX_OK;
    }
    hx_job job;
    hx_status status = hx_job_plan(&job, options, list, claims, err);
    if (status == HX_OK) {
        status = hx_batch_render(&job, bad_scenes, err);
    }
    hx_job_release(&job);
    return status;
}

hx_exit hx_command_render(hx_options *options)
{
    if (options->given[HX_OPTION_STREAM]) {
        (void)settle_outputs(options);
        return hx_command_stream(options);
    }
    hx_error err;
    hx_claims claims = {0};
    hx_scene_list list = {0};
    size_t bad_scenes = 0;
    const hx_exit result = hx_conclude(render(options, &list, &claims, &bad_scenes, &err), &err);
    const bool is_whole = list.scenes.count > 0 && !list.incomplete && bad_scenes == 0;
    hx_scene_list_release(&list);
    hx_claims_release(&claims);
    return is_whole ? result : HX_EXIT_ERROR;
}

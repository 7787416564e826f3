#include "cmd/commands/commands.h"

#include "cmd/load/load.h"
#include "cmd/os/input.h"
#include "formats/buffer.h"
#include "formats/read.h"
#include "formats/write.h"

typedef struct conversion {
    const char *from, *to;
    const hx_import_options *import;
    hx_snapshot_format format;
    hx_place place;
    hx_claims claims;
    hx_scene *scene;
    hx_buffer bytes;
    hx_output *output;
} conversion;

static hx_status choose_format(conversion *work, const hx_options *options, hx_error *err)
{
    const bool named_text = hx_is_snap_name(work->to), named_binary = hx_is_snapb_name(work->to);
    if (!options->given[HX_OPTION_TO]) {
        work->format = named_binary ? HX_AS_SNAPB : HX_AS_SNAP;
        return named_text || named_binary || hx_is_standard_stream(work->to)
                   ? HX_OK
                   : hx_fail(err, HX_ERROR_USAGE,
                             "%s: end the name in .snap or .snapb, or give the format with --to",
                             work->to);
    }
    work->format = options->format;
    const bool fits = work->format == HX_AS_SNAPB ? named_binary : named_text;
    if (!fits && (hx_is_scene_name(work->to) || hx_is_path_name(work->to))) {
        return hx_fail(err, HX_ERROR_USAGE, "%s is the name of another format than --to %s",
                       work->to, hx_option_table[HX_OPTION_TO].words[work->format]);
    }
    return HX_OK;
}

static hx_status plan(conversion *work, const hx_options *options, hx_error *err)
{
    if (options->operands.count != 2) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "convert takes two names, IN and OUT, not %zu; see hexrender convert --help",
                       options->operands.count);
    }
    work->from = options->operands.items[0].text;
    work->to = options->operands.items[1].text;
    HX_TRY(choose_format(work, options, err));
    return hx_place_for_scene(work->to, options->given[HX_OPTION_FORCE], &work->place, err);
}

/* A scene near one format's limits can be past another's, and OUT may be replacing the only copy.
 */
static hx_status check_readable(conversion *work, hx_error *err)
{
    const hx_source source = {.file = hx_input_label(work->from)};
    if (work->bytes.size > (size_t)HX_MAX_INPUT_MIB << 20) {
        return hx_fail_at(err, HX_ERROR_LIMIT, source,
                          "once converted, it would be past the limit of %d MiB for an input",
                          HX_MAX_INPUT_MIB);
    }
    hx_scene_destroy(work->scene);
    const hx_file file = {"once converted, it would not load", hx_buffer_bytes(&work->bytes)};
    const hx_import_options options = {.memory = work->import->memory};
    return hx_located(hx_read_scene_with(&file, &options, NULL, &work->scene, err), source, err);
}

static hx_status convert(conversion *work, hx_error *err)
{
    static hx_status (*const writers[])(const hx_scene *, hx_sink,
                                        hx_error *) = {[HX_AS_SNAP] = hx_write_snap,
                                                       [HX_AS_JSON] = hx_write_snap_json,
                                                       [HX_AS_SNAPB] = hx_write_snapb};
    HX_TRY(hx_load_scene(work->from, work->import, &work->claims, &work->scene, err));
    if (hx_place_is_stream(&work->place)) {
        HX_TRY(hx_claim_output(&work->claims, work->to, &work->place, "convert", err));
    }
    HX_TRY(hx_output_open(work->to, &work->output, err));
    if (work->format == HX_AS_SNAPB && hx_output_terminal(work->output) >= 0) {
        return hx_fail(err, HX_ERROR_USAGE, "a .snapb is binary; send it to a file or a pipe");
    }
    HX_TRY(hx_located(writers[work->format](work->scene, hx_buffer_sink(&work->bytes), err),
                      (hx_source){.file = hx_input_label(work->from)}, err));
    HX_TRY(check_readable(work, err));
    HX_TRY(hx_output_write(work->output, work->bytes.data, work->bytes.size, err));
    return hx_output_commit(work->output, err);
}

hx_exit hx_command_convert(hx_options *options)
{
    hx_error err;
    conversion work = {.import = &options->import};
    hx_status status = plan(&work, options, &err);
    if (status == HX_OK) {
        status = convert(&work, &err);
    }
    hx_output_destroy(work.output);
    hx_buffer_release(&work.bytes);
    hx_scene_destroy(work.scene);
    hx_claims_release(&work.claims);
    return hx_conclude(status, &err);
}

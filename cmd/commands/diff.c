#include "cmd/commands/commands.h"

#include "cmd/load/claims.h"
#include "cmd/os/input.h"
#include "cmd/os/output.h"
#include "formats/golden.h"
#include "formats/pictures.h"

typedef struct diff_run {
    const hx_options *options;
    hx_claims claims;
    hx_input inputs[2];
    hx_file files[2];
    hx_output *summary, *picture; /* `picture` is NULL unless one was asked for */
    hx_golden frames[2];
    bool differs;
} diff_run;

static hx_status read_inputs(diff_run *run, hx_error *err)
{
    const hx_operand *operands = run->options->operands.items;
    if (run->options->operands.count != 2) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "diff takes two files, not %zu; see hexrender diff --help",
                       run->options->operands.count);
    }
    if (hx_is_standard_stream(operands[0].text) && hx_is_standard_stream(operands[1].text)) {
        return hx_fail(err, HX_ERROR_USAGE, "only one of the two files can be standard input");
    }
    for (int side = 0; side < 2; side++) {
        HX_TRY(hx_claim_and_read(&run->claims, operands[side].text, HX_INPUT_ANY,
                                 &run->inputs[side], &run->files[side], err));
    }
    return HX_OK;
}

static hx_status compare_pictures(diff_run *run, hx_error *err)
{
    const hx_sink picture = hx_output_sink(run->picture), summary = hx_output_sink(run->summary);
    hx_picture_diff diff;
    HX_TRY(hx_compare_pictures(run->files, run->options->threshold,
                               run->picture != NULL ? &picture : NULL, &diff, err));
    run->differs = hx_differing_pixels(&diff) > 0;
    return run->options->given[HX_OPTION_JSON] ? hx_write_picture_diff_json(summary, &diff, err)
                                               : hx_write_picture_diff_text(summary, &diff, err);
}

static hx_status draw_frame_changes(const diff_run *run, const hx_golden_diff *diff,
                                    int32_t threshold, hx_error *err)
{
    const hx_still *before = diff->before != NULL ? diff->before : &run->frames[0].keys[0];
    const hx_still *after = diff->after != NULL ? diff->after : &run->frames[1].keys[0];
    hx_frame *changes = NULL;
    HX_TRY(hx_draw_changes(before->frame, after->frame, threshold, &changes, err));
    const hx_status status = hx_png_write_once(changes, hx_output_sink(run->picture), err);
    hx_frame_destroy(changes);
    return status;
}

static hx_status compare_frames(diff_run *run, hx_error *err)
{
    HX_TRY(hx_golden_read(&run->files[0], &run->frames[0], err));
    HX_TRY(hx_golden_read(&run->files[1], &run->frames[1], err));
    const int32_t threshold = run->options->threshold / HX_CHANNEL_STEP;
    if (threshold > 0 && run->frames[0].hashes.count + run->frames[1].hashes.count > 2) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "--threshold cannot apply to a sequence's golden, which keeps only hashes");
    }
    hx_golden_diff diff;
    hx_compare_goldens(&run->frames[0], &run->frames[1], threshold, &diff);
    run->differs = diff.differs;
    HX_TRY(run->picture != NULL ? draw_frame_changes(run, &diff, threshold, err) : HX_OK);
    const hx_sink summary = hx_output_sink(run->summary);
    return run->options->given[HX_OPTION_JSON]
               ? hx_write_golden_diff_json(summary, run->files, &diff, err)
               : hx_write_golden_diff_text(summary, run->files, &diff, err);
}

static hx_status compare(diff_run *run, hx_error *err)
{
    HX_TRY(read_inputs(run, err));
    HX_TRY(hx_claim_and_open(&run->claims, "-", "the summary", &run->summary, err));
    if (run->options->difference != NULL) {
        HX_TRY(hx_claim_and_open(&run->claims, run->options->difference, "--difference",
                                 &run->picture, err));
    }
    const bool has_png = hx_is_png(run->files[0].bytes) || hx_is_png(run->files[1].bytes);
    HX_TRY(has_png ? compare_pictures(run, err) : compare_frames(run, err));
    HX_TRY(run->picture != NULL ? hx_output_commit(run->picture, err) : HX_OK);
    return hx_output_commit(run->summary, err);
}

hx_exit hx_command_diff(hx_options *options)
{
    hx_error err;
    diff_run run = {.options = options};
    const hx_status status = compare(&run, &err);
    hx_output_destroy(run.picture);
    hx_output_destroy(run.summary);
    for (int side = 0; side < 2; side++) {
        hx_golden_release(&run.frames[side]);
        hx_input_release(&run.inputs[side]);
    }
    hx_claims_release(&run.claims);
    return status == HX_OK && run.differs ? HX_EXIT_FAILED : hx_conclude(status, &err);
}

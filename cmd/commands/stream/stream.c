/* --stream: checks the request, and chooses how its frames are paced. */
#include "cmd/commands/commands.h"
#include "cmd/commands/stream/pacing.h"
#include "cmd/live/live.h"
#include "cmd/load/load.h"
#include "cmd/os/input.h"
#include "cmd/os/machine.h"
#include "cmd/os/signals.h"
#include "render/base/fixed.h"

#include <fcntl.h>
#include <unistd.h>

typedef enum pacing { REPLAY, BROADCAST, SHOW } pacing;

static bool goes_to_terminal(const hx_options *options, hx_option_id output)
{
    const char *file = options->outputs[output];
    return file != NULL && hx_is_standard_stream(file) && isatty(STDOUT_FILENO);
}

/* Unless asked, only a person at a terminal gets output that depends on the clock. */
static pacing choose_pacing(const hx_options *options, bool is_recorded)
{
    const bool *given = options->given;
    const bool is_watched =
        goes_to_terminal(options, HX_OPTION_ANSI) || goes_to_terminal(options, HX_OPTION_NARRATE);
    const bool names_frames =
        given[HX_OPTION_TIME] || given[HX_OPTION_FRAME] || given[HX_OPTION_FRAMES];
    if (!given[HX_OPTION_LIVE] &&
        (given[HX_OPTION_REPLAY] || is_recorded || !is_watched || names_frames)) {
        return REPLAY;
    }
    size_t outputs = 0;
    for (size_t id = 0; id < HX_OUTPUT_COUNT; id++) {
        outputs += options->outputs[id] != NULL;
    }
    return outputs == 1 && goes_to_terminal(options, HX_OPTION_ANSI) && hx_live_is_possible()
               ? SHOW
               : BROADCAST;
}

static hx_status check_options(const hx_options *options, hx_error *err)
{
    static const hx_option_id clashes[][2] = {
        {HX_OPTION_LIVE, HX_OPTION_REPLAY}, {HX_OPTION_LIVE, HX_OPTION_TIME},
        {HX_OPTION_LIVE, HX_OPTION_FRAME},  {HX_OPTION_LIVE, HX_OPTION_FRAMES},
        {HX_OPTION_STREAM, HX_OPTION_OPEN}, {HX_OPTION_STREAM, HX_OPTION_EXCLUDE}};
    for (size_t i = 0; i < HX_COUNT(clashes); i++) {
        if (options->given[clashes[i][0]] && options->given[clashes[i][1]]) {
            return hx_fail(err, HX_ERROR_USAGE, "--%s does not go with --%s",
                           hx_option_table[clashes[i][1]].name,
                           hx_option_table[clashes[i][0]].name);
        }
    }
    if (options->operands.count > 1) {
        return hx_fail(err, HX_ERROR_USAGE, "--stream starts from one scene at most, not %zu",
                       options->operands.count);
    }
    if (isatty(STDIN_FILENO)) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "--stream reads standard input; pipe a game into it, or use < RECORDING");
    }
    return HX_OK;
}

static hx_status check_keys(const hx_options *options, pacing chosen, hx_error *err)
{
    if (!options->given[HX_OPTION_KEYS]) {
        return HX_OK;
    }
    const int flags = fcntl(options->keys, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
        return hx_fail(err, HX_ERROR_USAGE, "--keys: descriptor %d is not open for writing",
                       options->keys);
    }
    return chosen == SHOW
               ? HX_OK
               : hx_fail(err, HX_ERROR_USAGE,
                         "--keys needs a live picture on a terminal, as the only output");
}

static hx_status await_snapshot(hx_feed *feed, const char *name, hx_error *err)
{
    if (!hx_is_standard_stream(name)) {
        return hx_story_load(&feed->story, name, hx_clock_now(), err);
    }
    while (feed->story.page.scene == NULL && !feed->is_over) {
        hx_feed_step(feed);
    }
    return feed->story.page.scene != NULL
               ? HX_OK
               : hx_fail(err, HX_ERROR_INVALID, "%s: the stream ended without a good snapshot",
                         feed->splitter.label);
}

static hx_status write_outputs(hx_feed *feed, hx_outlet *outlet, bool is_recorded, hx_error *err)
{
    bool shows_pictures = false;
    HX_TRY(hx_outlet_open(outlet, &feed->story.page, &shows_pictures, err));
    feed->story.complaints.holds = shows_pictures && isatty(STDERR_FILENO);
    if (feed->story.is_live || (!is_recorded && outlet->is_endless)) {
        hx_outlet_keep_files_at_a_signal(outlet);
    }
    HX_TRY(feed->story.is_live ? hx_stream_broadcast(feed, outlet, err)
                               : hx_stream_replay(feed, outlet, err));
    return hx_outlet_finish(outlet, err);
}

static hx_status run(hx_feed *feed, hx_outlet *outlet, hx_error *err)
{
    hx_story *story = &feed->story;
    const hx_options *options = story->options;
    struct stat input;
    HX_TRY(check_options(options, err));
    if (fstat(feed->descriptor, &input) != 0) {
        return hx_fail_system(err, feed->splitter.label, "read");
    }
    const pacing chosen = choose_pacing(options, S_ISREG(input.st_mode));
    story->is_live = chosen != REPLAY;
    HX_TRY(check_keys(options, chosen, err));
    HX_TRY(hx_claim_input(story->claims, feed->splitter.label, &input, false, err));
    HX_TRY(hx_outlet_plan(outlet, options, story->is_live, story->claims, err));
    story->path = outlet->job.path;
    story->is_drawn = outlet->job.frame_writers > 0;
    if (!story->is_live && outlet->is_endless) {
        story->longest_gap =
            hx_time_count(hx_timeline_time(&outlet->job.timeline, HX_MAX_FRAMES), HX_SECOND);
    }
    HX_TRY(await_snapshot(feed, outlet->name, err));
    hx_say_pressing_notes(story->page.scene, hx_input_label(outlet->name));
    if (chosen != SHOW) {
        return write_outputs(feed, outlet, S_ISREG(input.st_mode), err);
    }
    story->complaints.holds = isatty(STDERR_FILENO);
    return hx_stream_show(feed, outlet, err);
}

hx_exit hx_command_stream(hx_options *options)
{
    hx_error err;
    hx_claims claims = {0};
    hx_feed feed = {.descriptor = STDIN_FILENO,
                    .splitter.label = hx_input_label("-"),
                    .story = {.options = options, .claims = &claims}};
    hx_outlet outlet = {0};
    const hx_status status = run(&feed, &outlet, &err);
    const bool is_whole = feed.story.complaints.bad_messages == 0;
    hx_outlet_release(&outlet);
    hx_feed_release(&feed);
    hx_claims_release(&claims);
    const hx_exit result = hx_conclude(status, &err);
    hx_signals_stop_deferring();
    return is_whole ? result : HX_EXIT_ERROR;
}

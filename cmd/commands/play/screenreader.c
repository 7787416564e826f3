/* Playing by ear. The terminal is left as it is: lines are typed, and lines are appended. */
#include "cmd/commands/play/play.h"
#include "cmd/commands/play/recording.h"
#include "cmd/commands/play/screenreader_talk.h"
#include "cmd/job/aim.h"
#include "cmd/load/load.h"
#include "cmd/os/descriptor.h"
#include "cmd/os/input.h"
#include "cmd/os/signals.h"
#include "formats/text.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

/* A signal that comes just before a wait is noticed within this time. */
enum { LONGEST_WAIT_MILLIS = 250 };

typedef struct session {
    hx_claims claims;
    hx_scene *scene;
    hx_recording recording;
    hx_talk talk;
    hx_output *output;
    int keyboard;
    /* One byte more than a command may have shows that it is too long. */
    char line[HX_LONGEST_COMMAND + 2];
    size_t length;
} session;

static hx_status record_step(void *recording, const hx_step *step, hx_error *err)
{
    return hx_recording_add(recording, step->time, step->pose, err);
}

static hx_status speak(session *game, hx_bytes reply, hx_error *err)
{
    HX_TRY(hx_output_write(game->output, reply.data, reply.size, err));
    return hx_output_flush(game->output, err);
}

static hx_status end_line(session *game, hx_error *err)
{
    game->line[game->length] = '\0';
    const hx_bytes typed = hx_without_bom((hx_bytes){(const uint8_t *)game->line, game->length});
    const bool is_too_long = game->length > HX_LONGEST_COMMAND;
    game->length = 0;
    hx_bytes reply;
    HX_TRY(hx_talk_reply(&game->talk, is_too_long ? game->line : (const char *)typed.data, &reply,
                         err));
    return speak(game, reply, err);
}

static hx_status take_bytes(session *game, const char *bytes, size_t size, hx_error *err)
{
    for (size_t i = 0; i < size && !game->talk.is_over; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r') {
            HX_TRY(end_line(game, err));
        } else if (game->length <= HX_LONGEST_COMMAND && bytes[i] != '\0') {
            game->line[game->length++] = bytes[i];
        }
    }
    return HX_OK;
}

static hx_status converse(session *game, hx_error *err)
{
    hx_bytes reply;
    HX_TRY(hx_talk_begin(&game->talk, &reply, err));
    HX_TRY(speak(game, reply, err));
    for (hx_signal_news news = HX_NEWS_NONE; !game->talk.is_over && news != HX_NEWS_END;
         news = hx_signals_take_news()) {
        if (news == HX_NEWS_SUSPEND) {
            hx_signals_suspend();
        } else if (poll(&(struct pollfd){game->keyboard, POLLIN, 0}, 1, LONGEST_WAIT_MILLIS) > 0) {
            char bytes[1024];
            const ssize_t size = hx_read_some(game->keyboard, bytes, sizeof bytes);
            if (size <= 0) {
                return size == 0 ? end_line(game, err)
                                 : hx_fail_system(err, "standard input", "read it");
            }
            HX_TRY(take_bytes(game, bytes, (size_t)size, err));
        }
    }
    return HX_OK;
}

static hx_status begin(session *game, const hx_options *options, hx_error *err)
{
    const char *name = options->operands.items[0].text, *label = hx_input_label(name);
    HX_TRY(hx_load_scene(name, &options->import, &game->claims, &game->scene, err));
    if (hx_is_standard_stream(name)) {
        game->keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC);
        if (game->keyboard < 0) {
            return hx_fail(err, HX_ERROR_USAGE,
                           "the scene has used up standard input, and there is no terminal to "
                           "type commands in; give the scene as a file");
        }
    }
    hx_aim aim;
    HX_TRY(hx_aim_plan(options, game->scene, label, NULL, &aim, err));
    HX_TRY(hx_recording_begin(&game->recording, options, err));
    HX_TRY(hx_located(hx_guide_create(game->scene, aim.shot.pose,
                                      (hx_step_watcher){record_step, &game->recording},
                                      &game->talk.guide, err),
                      (hx_source){.file = label}, err));
    return hx_output_open("-", &game->output, err);
}

hx_exit hx_play_by_ear(const hx_options *options)
{
    hx_error err;
    session game = {.talk.diction = options->diction, .keyboard = STDIN_FILENO};
    hx_exit result = hx_conclude(begin(&game, options, &err), &err);
    if (result == HX_EXIT_SUCCESS) {
        /* However the game ends, the walk so far is saved. */
        hx_signals_defer();
        result = hx_conclude(converse(&game, &err), &err);
        if (hx_conclude(hx_recording_save(&game.recording, &err), &err) != HX_EXIT_SUCCESS) {
            result = HX_EXIT_ERROR;
        }
    }
    if (game.keyboard > STDIN_FILENO) {
        (void)close(game.keyboard);
    }
    hx_output_destroy(game.output);
    hx_talk_release(&game.talk);
    hx_recording_release(&game.recording);
    hx_scene_destroy(game.scene);
    hx_claims_release(&game.claims);
    hx_signals_stop_deferring();
    return result;
}

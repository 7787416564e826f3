/* Playing in a terminal: joins the controls and the game to the live loop. */
#include "cmd/commands/play/controls.h"
#include "cmd/commands/play/play.h"
#include "cmd/live/live.h"
#include "cmd/os/input.h"
#include "cmd/os/signals.h"
#include "render/base/fixed.h"

enum { NOTICE_MICROS = 5 * HX_SECOND / 2 };

typedef struct viewer {
    const hx_options *options;
    hx_game *game;
    hx_controls controls;
    hx_micros viewed_at;
    uint32_t notices, alarms; /* how many of each have been shown */
    hx_micros notice_until;
} viewer;

static bool hear(void *context, const hx_heard *heard, int32_t columns)
{
    viewer *self = context;
    const bool goes_on =
        hx_controls_hear(&self->controls, heard, hx_game_latest(self->game), columns);
    hx_game_order(self->game, &self->controls.orders);
    return goes_on;
}

static void choose_panels(viewer *self, const hx_game_snapshot *game, hx_micros now,
                          hx_live_view *view)
{
    if (game->notice.count != self->notices) {
        self->notices = game->notice.count;
        self->notice_until = now + NOTICE_MICROS;
    }
    view->panels[HX_PANEL_NOTICE] = now < self->notice_until ? game->notice.text : NULL;
    view->panels[HX_PANEL_ALARM] = game->trouble.text;
    view->panels[HX_PANEL_PAGE] = self->controls.shows_help  ? hx_controls_help
                                  : game->fate != HX_WALKING ? game->ending.text
                                                             : NULL;
    view->rings = game->trouble.count + game->ending.count != self->alarms;
    self->alarms = game->trouble.count + game->ending.count;
}

static hx_status view_game(void *context, hx_micros now, hx_live_view *view, hx_error *err)
{
    viewer *self = context;
    hx_controls *controls = &self->controls;
    if (hx_game_has_failed(self->game)) {
        /* Finishing it will say why. */
        return hx_fail(err, HX_ERROR_INVALID, "the walk cannot go on");
    }
    hx_controls_advance(controls, now - self->viewed_at);
    self->viewed_at = now;
    hx_game_order(self->game, &controls->orders);

    const hx_game_snapshot *game = hx_game_latest(self->game);
    const hx_micros into = hx_clamp_wide(now - game->began, 0, (int32_t)(game->to - game->from));
    view->scene = game->scene;
    view->shot = self->options->shot;
    view->shot.time = (hx_time){game->from + into, HX_SECOND};
    view->shot.pose = controls->orders.look;
    view->shot.sliced = controls->sliced;
    view->shot.slice_m = controls->slice_m;
    view->is_still = controls->orders.paused;
    choose_panels(self, game, now, view);
    return HX_OK;
}

hx_exit hx_play_by_eye(const hx_options *options)
{
    if (!hx_live_is_possible()) {
        hx_say("play needs a terminal that can move its cursor on standard output; to draw a walk "
               "elsewhere, render the scene with --path");
        return HX_EXIT_ERROR;
    }
    hx_error err;
    viewer self = {.options = options};
    hx_exit result = hx_conclude(hx_game_create(options, &self.game, &err), &err);
    if (result == HX_EXIT_SUCCESS) {
        self.controls = hx_controls_begin(options, hx_game_latest(self.game)->start);
        const char *label = hx_input_label(options->operands.items[0].text);
        result = hx_conclude(
            hx_live_run(options, label, (hx_live_source){&self, hear, view_game}, &err), &err);
        result = hx_conclude(hx_game_finish(self.game, &err), &err) == HX_EXIT_SUCCESS
                     ? result
                     : HX_EXIT_ERROR;
    }
    hx_game_destroy(self.game);
    hx_signals_stop_deferring();
    return result;
}

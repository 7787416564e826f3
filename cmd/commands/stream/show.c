/* Joins a feed to the live loop, and the terminal's keys to the game. */
#include "cmd/commands/stream/pacing.h"

#include "cmd/live/live.h"
#include "cmd/os/input.h"
#include "render/base/fixed.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { ALARM_MICROS = 4 * HX_SECOND, LAST_ESCAPABLE = 0xFFFF };

typedef struct show {
    const hx_options *options;
    hx_relay relay;
    hx_micros length; /* or -1 */
    hx_micros began;
    size_t alarms; /* how many bad messages have been shown */
    hx_micros alarm_until;
} show;

typedef struct key_name {
    char text[16];
} key_name;

/* As it is spelled within a JSON string. Empty for one that is not passed on. */
static key_name name_key(int32_t key)
{
    static const char *const named[] = {"up",      "down",      "right", "left",     "home",
                                        "page-up", "page-down", "f1",    "wheel-up", "wheel-down"};
    key_name name = {""};
    const char *word = key == HX_KEY_ENTER                            ? "enter"
                       : key == HX_KEY_ESCAPE                         ? "escape"
                       : key >= HX_KEY_UP && key <= HX_KEY_WHEEL_DOWN ? named[key - HX_KEY_UP]
                                                                      : NULL;
    if (word != NULL) {
        (void)snprintf(name.text, sizeof name.text, "%s", word);
    } else if (key >= ' ' && key <= '~' && key != '"' && key != '\\') {
        name.text[0] = (char)key;
    } else if (key > 0 && key <= LAST_ESCAPABLE) {
        (void)snprintf(name.text, sizeof name.text, "\\u%04x", (unsigned)key);
    }
    return name;
}

/* A game that does not read its keys loses them, and does not hold up the picture. */
static void pass_on(int descriptor, const hx_heard *heard)
{
    static const char *const events[] = {
        [HX_HEARD_TYPED] = "typed",       [HX_HEARD_PRESSED] = "pressed",
        [HX_HEARD_REPEATED] = "repeated", [HX_HEARD_RELEASED] = "released",
        [HX_HEARD_CLICK] = "click",       [HX_HEARD_DRAG] = "drag",
        [HX_HEARD_BLUR] = "blur"};
    char details[64] = "", line[128];
    if (heard->kind == HX_HEARD_CLICK || heard->kind == HX_HEARD_DRAG) {
        (void)snprintf(details, sizeof details, ", \"column\": %d, \"row\": %d", heard->column,
                       heard->row);
    } else if (heard->kind != HX_HEARD_BLUR) {
        const key_name key = name_key(heard->key);
        if (key.text[0] == '\0') {
            return;
        }
        (void)snprintf(details, sizeof details, ", \"key\": \"%s\", \"shift\": %s", key.text,
                       heard->shift ? "true" : "false");
    }
    const int length =
        snprintf(line, sizeof line, "{\"event\": \"%s\"%s}\n", events[heard->kind], details);
    struct pollfd room = {.fd = descriptor, .events = POLLOUT};
    if (poll(&room, 1, 0) > 0) {
        (void)!write(descriptor, line, (size_t)length);
    }
}

static bool hear(void *context, const hx_heard *heard, int32_t columns)
{
    const show *self = context;
    (void)columns;
    if (self->options->given[HX_OPTION_KEYS]) {
        pass_on(self->options->keys, heard);
        return true;
    }
    return heard->key != 'q' || (heard->kind != HX_HEARD_TYPED && heard->kind != HX_HEARD_PRESSED);
}

static hx_status view_latest(void *context, hx_micros now, hx_live_view *view, hx_error *err)
{
    show *self = context;
    (void)err;
    const hx_bulletin *news = hx_relay_latest(&self->relay);
    const hx_micros time = hx_page_time(&news->page, now);
    if (news->bad_messages != self->alarms) {
        self->alarms = news->bad_messages;
        self->alarm_until = now + ALARM_MICROS;
    }
    self->began = self->began != 0 ? self->began : now;
    view->scene = news->page.scene;
    view->shot = hx_aim_shot(&news->page.aim, (hx_time){time, HX_SECOND});
    view->panels[HX_PANEL_ALARM] = now < self->alarm_until ? news->complaint.message : NULL;
    view->is_last = hx_bulletin_is_spent(news, time) ||
                    (self->length >= 0 && now - self->began >= self->length);
    return HX_OK;
}

hx_status hx_stream_show(hx_feed *feed, const hx_outlet *outlet, hx_error *err)
{
    const hx_timeline *timeline = &outlet->job.timeline;
    show self = {.options = &outlet->job.options,
                 .length =
                     outlet->is_endless
                         ? -1
                         : hx_time_count(hx_timeline_time(timeline, timeline->last), HX_SECOND)};
    HX_TRY(hx_relay_start(&self.relay, feed, err));
    const hx_status status = hx_live_run(self.options, hx_input_label(outlet->name),
                                         (hx_live_source){&self, hear, view_latest}, err);
    hx_relay_stop(&self.relay);
    return status;
}

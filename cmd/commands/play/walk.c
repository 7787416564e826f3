#include "cmd/commands/play/walk.h"

#include "cmd/commands/play/play.h"
#include "cmd/load/load.h"
#include "formats/text.h"
#include "render/base/fixed.h"

#include <stdarg.h>
#include <stdio.h>

/* A step, as a share of the eye's height: 2.5 m/s and 4.5 m/s for the usual body. */
#define WALKING_STRIDE HX_FIXED(0.25 / 1.6)
#define RUNNING_STRIDE HX_FIXED(0.45 / 1.6)
#define DIAGONAL HX_FIXED(0.7071)

static void tell(hx_news *news, const char *format, ...) HX_PRINTF(2);
static void tell(hx_news *news, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(news->text, sizeof news->text, format, arguments);
    va_end(arguments);
    news->count++;
}

static void adopt_walker(hx_walk *walk, hx_walker *walker)
{
    hx_walker_destroy(walk->walker);
    walk->walker = walker;
    walk->told.from = walk->told.to = hx_walker_last_step(walker)->time;
    walk->told.fate = HX_WALKING;
}

static hx_status start_in(hx_walk *walk, const hx_scene *scene, hx_error *err)
{
    hx_walker *walker = NULL;
    hx_camera camera = HX_CAMERA_FIRST;
    HX_TRY(hx_play_start_walker(walk->options, scene, &walker, &camera, err));
    adopt_walker(walk, walker);
    walk->told.start = hx_walker_last_step(walker)->pose;
    walk->told.start.camera = camera;
    walk->told.start.given = HX_POSE_YAW | HX_POSE_PITCH | HX_POSE_CAMERA;
    return HX_OK;
}

hx_status hx_walk_begin(hx_walk *walk, hx_error *err)
{
    HX_TRY(hx_load_scene(walk->options->operands.items[0].text, &walk->options->import,
                         &walk->files, &walk->scene, err));
    HX_TRY(start_in(walk, walk->scene, err));
    return hx_recording_begin(&walk->recording, walk->options, err);
}

void hx_walk_release(hx_walk *walk)
{
    hx_recording_release(&walk->recording);
    hx_walker_destroy(walk->walker);
    hx_scene_destroy(walk->scene);
    hx_claims_release(&walk->files);
}

hx_status hx_walk_record(hx_walk *walk, hx_pose look, hx_error *err)
{
    return hx_recording_add(&walk->recording, walk->walked,
                            hx_pose_overlay(hx_walker_last_step(walk->walker)->pose, look), err);
}

static const char *name_of(const hx_walk *walk, const hx_thing *thing)
{
    const char *name = hx_scene_name_of(hx_walker_scene(walk->walker), thing);
    return name != NULL                                          ? name
           : thing->kind == HX_THING_LOOT && thing->lock != NULL ? "key"
                                                                 : hx_thing_kind_names[thing->kind];
}

static void tell_of(hx_walk *walk, const hx_happening *happening)
{
    static const char *const lines[][2] = {
        [HX_OPENED] = {"You open the ", "."},
        [HX_UNLOCKED] = {"Your key opens the ", "."},
        [HX_LOCKED_OUT] = {"You have no key for the ", "."},
        [HX_TOOK] = {"You take the ", "."},
        [HX_KILLED_BY] = {"YOU DIED\nKilled by the ", "."},
        [HX_LEFT_BY] = {"You made it out\nYou leave by the ", "."},
    };
    const bool ends = happening->kind == HX_KILLED_BY || happening->kind == HX_LEFT_BY;
    tell(ends ? &walk->told.ending : &walk->told.notice, "%s%.200s%s%s", lines[happening->kind][0],
         name_of(walk, happening->thing), lines[happening->kind][1],
         ends ? "\n\n[r] start again   [q] quit" : "");
}

static hx_intent intent_of(const hx_walk *walk, const hx_orders *orders, const int32_t *way)
{
    hx_fixed stride = hx_mul(hx_scene_settings(walk->scene)->eye_m,
                             orders->running ? RUNNING_STRIDE : WALKING_STRIDE);
    stride = way[HX_AHEAD] != 0 && way[HX_RIGHTWARD] != 0 ? hx_mul(stride, DIAGONAL) : stride;
    const hx_fixed east = hx_mul(stride, hx_sin(orders->look.yaw));
    const hx_fixed north = hx_mul(stride, hx_cos(orders->look.yaw));
    return (hx_intent){way[HX_AHEAD] * east + way[HX_RIGHTWARD] * north,
                       way[HX_AHEAD] * north - way[HX_RIGHTWARD] * east, orders->look.yaw,
                       orders->look.pitch, .leave = orders->leaves};
}

hx_status hx_walk_step(hx_walk *walk, const hx_orders *orders, const int32_t way[HX_WALK_AXES],
                       hx_error *err)
{
    const hx_intent intent = intent_of(walk, orders, way);
    HX_TRY(hx_walk_record(walk, orders->look, err));
    HX_TRY(hx_walker_step(walk->walker, &intent, err));
    const hx_step *step = hx_walker_last_step(walk->walker);
    for (size_t i = 0; i < step->happening_count; i++) {
        tell_of(walk, &step->happenings[i]);
    }
    if (orders->leaves && step->fate == HX_WALKING) {
        tell(&walk->told.notice, "There is no way out here.");
    }
    walk->died_at = walk->told.fate == HX_WALKING ? step->time : walk->died_at;
    walk->walked += HX_STEP_MICROS;
    walk->told.from = step->time - HX_STEP_MICROS;
    walk->told.to = step->time;
    walk->told.fate = step->fate;
    return HX_OK;
}

hx_status hx_walk_restart(hx_walk *walk, hx_pose look, hx_error *err)
{
    HX_TRY(hx_walk_record(walk, look, err));
    return start_in(walk, walk->scene, err);
}

/* At the same moment and place, if there is still room to stand there. */
static void carry_on(hx_walk *walk, hx_micros time, hx_pose pose)
{
    hx_scene *later = NULL;
    hx_walker *walker = NULL;
    if (hx_scene_derive(walk->scene, time, &later, NULL) == HX_OK &&
        hx_scene_finish(later, NULL) == HX_OK &&
        hx_walker_create(later, pose, &walker, NULL) == HX_OK) {
        adopt_walker(walk, walker);
    }
    hx_scene_destroy(later);
}

static hx_status reload(hx_walk *walk, hx_pose look, hx_error *err)
{
    const hx_micros time = hx_walker_last_step(walk->walker)->time;
    const hx_pose pose = hx_pose_overlay(hx_walker_last_step(walk->walker)->pose, look);
    const bool is_walking = walk->told.fate == HX_WALKING;
    HX_TRY(hx_walk_record(walk, look, err));
    hx_claims_release(&walk->files);
    walk->files = (hx_claims){0};
    hx_scene *scene = NULL;
    HX_TRY(hx_load_scene(walk->options->operands.items[0].text, &walk->options->import,
                         &walk->files, &scene, err));
    const hx_status status = start_in(walk, scene, err);
    hx_scene_destroy(status == HX_OK ? walk->scene : scene);
    HX_TRY(status);
    walk->scene = scene;
    if (is_walking) {
        carry_on(walk, time, pose);
    }
    return HX_OK;
}

bool hx_walk_refresh(hx_walk *walk, hx_pose look)
{
    struct stat info;
    const char *name = walk->options->operands.items[0].text;
    const bool is_stream =
        hx_is_standard_stream(name) || (stat(name, &info) == 0 && !S_ISREG(info.st_mode));
    if (is_stream || !(walk->lacks_a_file || hx_claims_inputs_changed(&walk->files))) {
        return false;
    }
    hx_error err;
    const hx_status status = reload(walk, look, &err);
    /* A file that could not be read cannot be watched, only tried again. */
    walk->lacks_a_file =
        status == HX_ERROR_IO || status == HX_ERROR_MEMORY || walk->files.list.count == 0;
    if (status == HX_OK) {
        walk->told.trouble.text[0] = '\0';
        tell(&walk->told.notice, "Reloaded.");
        return true;
    }
    char escaped[sizeof err.message];
    hx_escape_text(err.message, escaped, sizeof escaped);
    const bool is_new = strstr(walk->told.trouble.text, escaped) == NULL;
    if (is_new) {
        tell(&walk->told.trouble, "Not reloaded; this is the last good version\n%s", escaped);
    }
    return is_new;
}

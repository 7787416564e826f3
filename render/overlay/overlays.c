#include "render/overlay/overlays.h"

#include "render/base/error.h"
#include "render/base/shortlist.h"
#include "render/overlay/arcs.h"
#include "render/overlay/cables.h"
#include "render/overlay/curves.h"
#include "render/overlay/particles.h"
#include "render/overlay/torches.h"

enum { DISTANCE_BITS = 32 };
_Static_assert(HX_MOST_OVERLAYS <= (int)HX_SHORTLIST_MOST, "every overlay has a slot");

struct hx_overlays {
    const hx_allocator *allocator;
    hx_hearing *hearing; /* made when it is first needed */
    hx_shortlist sounds;
    uint64_t sound_keys[HX_MOST_SOUNDS];
    hx_heard heard[HX_MOST_SOUNDS];
    bool has_things;
};

hx_overlays *hx_overlays_create(const hx_allocator *allocator)
{
    hx_overlays *overlays = hx_allocate(allocator, 1, sizeof *overlays);
    if (overlays != NULL) {
        overlays->allocator = allocator;
    }
    return overlays;
}

void hx_overlays_destroy(hx_overlays *overlays)
{
    if (overlays != NULL) {
        hx_hearing_destroy(overlays->hearing);
        hx_release(overlays->allocator, overlays);
    }
}

static const hx_presence *listed(const hx_shortlist *list, int32_t place, const hx_moment *moment)
{
    return &moment->things.items[hx_shortlist_index(list, place)];
}

static bool is_under_way(const hx_thing *thing, hx_micros now, hx_micros life)
{
    return now >= thing->time && now - thing->time < life;
}

static bool is_overlay(hx_thing_kind kind)
{
    return kind == HX_THING_ROPE || kind == HX_THING_TRAIL || kind == HX_THING_CHALK ||
           kind == HX_THING_PARTICLE;
}

/* With no player to hear it, a sound is judged where it is made. */
static hx_vec3 ear_for(const hx_stage *stage, hx_vec3 source)
{
    return stage->placement->framed ? source : stage->placement->eye;
}

static void list_sounds(hx_overlays *overlays, const hx_stage *stage)
{
    const hx_moment *moment = stage->moment;
    overlays->sounds = (hx_shortlist){.keys = overlays->sound_keys, .capacity = HX_MOST_SOUNDS};
    overlays->has_things = false;
    for (size_t cue = 0; cue < moment->cues.count; cue++) {
        const size_t i = moment->cues.items[cue];
        const hx_presence *thing = &moment->things.items[i];
        overlays->has_things |= is_overlay(thing->state->kind);
        if (thing->state->kind != HX_THING_SOUND ||
            !is_under_way(thing->state, moment->now, HX_ARCS_LIFE)) {
            continue;
        }
        const hx_vec3 source = hx_scene_in_voxels(moment->scene, thing->at);
        const hx_fixed most = hx_loudness_in_the_open(moment->scene->shape.unit_m, source,
                                                      thing->state->level, ear_for(stage, source));
        if (most > 0) {
            (void)hx_shortlist_offer(&overlays->sounds,
                                     hx_shortlist_rank_of((uint64_t)(INT32_MAX - most), i));
        }
    }
    hx_shortlist_sort(&overlays->sounds);
}

void hx_overlays_forget(hx_overlays *overlays)
{
    if (overlays->hearing != NULL) {
        hx_hearing_forget(overlays->hearing);
    }
}

hx_status hx_overlays_prepare(hx_overlays *overlays, const hx_stage *stage, hx_error *err)
{
    const hx_scene *scene = stage->moment->scene;
    list_sounds(overlays, stage);
    if (overlays->sounds.count > 0 && overlays->hearing == NULL) {
        overlays->hearing = hx_hearing_create(overlays->allocator);
        if (overlays->hearing == NULL) {
            return hx_fail_memory(err);
        }
    }
    for (int32_t i = 0; i < overlays->sounds.count; i++) {
        const hx_presence *sound = listed(&overlays->sounds, i, stage->moment);
        const hx_vec3 source = hx_scene_in_voxels(scene, sound->at);
        overlays->heard[i] =
            hx_hear(overlays->hearing, &stage->lighting->space, scene->shape.unit_m, source,
                    sound->state->level, ear_for(stage, source));
    }
    return HX_OK;
}

hx_earful hx_overlays_earful(const hx_overlays *overlays, const hx_moment *moment)
{
    hx_earful earful = {.dropped = overlays->sounds.dropped};
    for (int32_t i = 0; i < overlays->sounds.count; i++) {
        if (overlays->heard[i].loudness > 0) {
            earful.sounds[earful.count] = listed(&overlays->sounds, i, moment);
            earful.heard[earful.count++] = overlays->heard[i];
        }
    }
    return earful;
}

/* False unless the thing is to be seen now, and may be in view. What is planned by comes first. */
static bool rank_thing(const hx_pen *pen, const hx_presence *thing, uint64_t *rank)
{
    static const uint64_t priorities[HX_THING_KIND_COUNT] = {
        [HX_THING_TRAIL] = 0, [HX_THING_ROPE] = 1, [HX_THING_CHALK] = 2, [HX_THING_PARTICLE] = 3};
    const hx_thing *state = thing->state;
    const bool is_timed = state->time != HX_ALWAYS;
    hx_vec3 middle = thing->at;
    int64_t radius_m = HX_PARTICLE_REACH_M;
    if (state->kind == HX_THING_CHALK) {
        radius_m = 0;
    } else if (state->kind != HX_THING_PARTICLE) {
        middle = hx_vec3_lerp(thing->at, state->to, HX_ONE / 2);
        radius_m =
            hx_vec3_length(hx_vec3_subtract(middle, thing->at)) + 3 * (int64_t)hx_curve_bow(thing);
    }
    if (is_timed &&
        ((state->kind == HX_THING_TRAIL && !is_under_way(state, pen->now, hx_trail_life(thing))) ||
         (state->kind == HX_THING_PARTICLE &&
          !is_under_way(state, pen->now, hx_particles_life(thing))))) {
        return false;
    }
    const hx_vec3 at = hx_scene_in_voxels(pen->scene, middle);
    const hx_fixed radius =
        hx_scene_length_in_voxels(pen->scene, hx_clamp_wide(radius_m, 0, INT32_MAX));
    *rank = priorities[state->kind] << DISTANCE_BITS |
            (uint64_t)hx_vec3_length(hx_vec3_subtract(at, pen->view->centre.origin));
    return hx_pen_may_see(pen, hx_pen_spot(pen, at), radius);
}

static void draw_chalk(const hx_pen *pen, const hx_presence *chalk)
{
    const hx_vec3 at = hx_scene_in_voxels(pen->scene, chalk->at);
    /* The light is taken a little towards the eye, off the surface that it is written on. */
    const hx_vec3 before = hx_vec3_lerp(at, pen->view->centre.origin, HX_ONE / 64);
    hx_pen_dab_on(pen, at,
                  (hx_dab){(char16_t)chalk->state->glyph,
                           hx_pen_lit(pen, chalk->state->color, before), HX_ONE, true,
                           HX_OWNER(HX_OWNER_THING, chalk->thing)});
}

/* Returns how many it drops. */
static size_t draw_things(const hx_pen *pen)
{
    const hx_moment *moment = pen->canvas->stage->moment;
    uint64_t keys[HX_MOST_OVERLAYS];
    hx_shortlist list = {.keys = keys, .capacity = HX_MOST_OVERLAYS};
    for (size_t cue = 0; cue < moment->cues.count; cue++) {
        const size_t i = moment->cues.items[cue];
        uint64_t rank = 0;
        if (is_overlay(moment->things.items[i].state->kind) &&
            rank_thing(pen, &moment->things.items[i], &rank)) {
            (void)hx_shortlist_offer(&list, hx_shortlist_rank_of(rank, i));
        }
    }
    hx_shortlist_sort(&list);
    int32_t grains = 0;
    for (int32_t i = 0; i < list.count; i++) {
        const hx_presence *thing = listed(&list, i, moment);
        if (thing->state->kind == HX_THING_TRAIL) {
            hx_trail_draw(pen, thing);
        } else if (thing->state->kind == HX_THING_ROPE) {
            hx_rope_draw(pen, thing);
        } else if (thing->state->kind == HX_THING_CHALK) {
            draw_chalk(pen, thing);
        } else if (thing->state->level <= HX_MOST_GRAINS - grains) {
            grains += thing->state->level;
            hx_particles_draw(pen, thing);
        } else {
            return list.dropped + (size_t)(list.count - i);
        }
    }
    return list.dropped;
}

void hx_overlays_draw(hx_overlays *overlays, const hx_skins *skins, const hx_flames *flames,
                      hx_canvas *canvas)
{
    const hx_stage *stage = canvas->stage;
    const hx_pen pen = hx_pen_for(canvas);
    if (pen.scene->settings.stratum == HX_DEEP && !pen.from_above && !stage->placement->framed) {
        hx_motes_draw(&pen);
    }
    hx_cables_draw(&pen, skins);
    hx_torches_draw(&pen, flames);
    if (overlays->has_things) {
        canvas->frame->dropped_overlays += draw_things(&pen);
    }
    /* The loudest goes on top. */
    for (int32_t i = overlays->sounds.count; i-- > 0;) {
        if (overlays->heard[i].loudness > 0) {
            hx_arcs_draw(&pen, listed(&overlays->sounds, i, stage->moment), overlays->heard[i]);
        }
    }
    canvas->frame->dropped_overlays += overlays->sounds.dropped;
}

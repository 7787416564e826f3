#include "render/post/crosshair.h"

#include <string.h>

#include "render/post/text.h"

#define NEAREST_M HX_FIXED(0.25) /* anything nearer is all round the eye */
#define FARTHEST_M HX_FIXED(4.0)

enum {
    GLANCE_SHARE = 12, /* a mark is noticed within this share of the height from the middle */
    DARK_BYTE = 32,    /* nothing can be made out in a darker cell */
};

typedef struct subject {
    char symbol;
    const char *name; /* NULL if there is nothing to remark on */
} subject;

/* A mimic goes by the name of what it passes for. */
static const char *name_of(const hx_scene *scene, const hx_thing *thing)
{
    if (thing->kind != HX_THING_ACTOR) {
        return thing->name != NULL            ? thing->name
               : thing->kind == HX_THING_LOOT ? "loot"
                                              : "way out";
    }
    const hx_species *species = &scene->species.items[thing->species];
    return species->mimics != NULL ? species->mimics
           : thing->name != NULL   ? thing->name
                                   : species->name;
}

static subject nearest_mark(const hx_canvas *canvas, int32_t column, int32_t row)
{
    const hx_moment *moment = canvas->stage->moment;
    const int32_t reach = hx_min(canvas->frame->rows, canvas->frame->columns / 2) / GLANCE_SHARE;
    subject found = {0};
    int32_t least = INT32_MAX;
    for (int32_t down = -reach; down <= reach; down++) {
        for (int32_t across = -2 * reach; across <= 2 * reach; across++) {
            const int32_t index = hx_screen_mark_at(canvas, column + across, row + down);
            const int32_t distance = across * across + 4 * down * down;
            if (index < 0 || distance >= least) {
                continue;
            }
            const hx_thing *thing =
                hx_scene_presence(moment->scene, (size_t)index, moment->now).state;
            if (!thing->secret) {
                least = distance;
                found = (subject){':', name_of(moment->scene, thing)};
            }
        }
    }
    return found;
}

/* The symbols are NetHack's. A secret door is a wall like any other. */
static subject feature_of(const hx_scene *scene, int32_t id)
{
    static const char symbols[HX_CLASS_COUNT] = {
        [HX_CLASS_GRATE] = '#', [HX_CLASS_WATER] = '}', [HX_CLASS_GAS] = '%',
        [HX_CLASS_CABLE] = '|', [HX_CLASS_CROP] = '"',  [HX_CLASS_MOSS] = '"'};
    if (id == HX_DOOR || id == HX_LOCKED_DOOR) {
        return (subject){'+', id == HX_DOOR ? "closed door" : "locked door"};
    }
    const hx_material *material = &scene->materials.items[id];
    const char symbol = symbols[material->material_class];
    return (subject){symbol, symbol != 0 && id != HX_SECRET_DOOR ? material->name : NULL};
}

/* A sector's door may wear a wall's material, so the ray is asked what it met. */
static int32_t solid_at(const hx_stage *stage, int32_t column, int32_t row, int32_t sample)
{
    const hx_space space = {stage->moment->world, stage->moment->scene->materials.items};
    const hx_surfaces *seen = &stage->samples->opaque;
    if (space.world->map == NULL) {
        return seen->material[sample];
    }
    const hx_ray ray = hx_view_ray(&stage->placement->view, column, 2 * row);
    const hx_fixed reach = hx_scene_length_in_voxels(stage->moment->scene, FARTHEST_M);
    const hx_material_id met = hx_space_barrier(
        &space, ray.origin, hx_vec3_add(ray.origin, hx_vec3_scale(ray.direction, reach)));
    return met == HX_DOOR || met == HX_LOCKED_DOOR ? met : seen->material[sample];
}

static subject feature_in_reach(const hx_canvas *canvas, int32_t column, int32_t row)
{
    const hx_scene *scene = canvas->stage->moment->scene;
    const hx_samples *samples = canvas->stage->samples;
    const int32_t sample = hx_canvas_sample(canvas, column, row);
    if (hx_brightest_byte(hx_canvas_tone(canvas, column, row)) < DARK_BYTE) {
        return (subject){0};
    }
    for (int32_t layer = 0; layer <= HX_MAX_LAYERS; layer++) {
        const bool opaque = layer == HX_MAX_LAYERS;
        const hx_surfaces *surfaces = opaque ? &samples->opaque : &samples->layers[layer];
        const subject found =
            feature_of(scene, opaque ? solid_at(canvas->stage, column, row, sample)
                                     : hx_samples_layer_material(samples, layer, sample));
        if (found.name != NULL &&
            surfaces->depth[sample] <= hx_scene_length_in_voxels(scene, FARTHEST_M) &&
            (opaque || surfaces->depth[sample] >= hx_scene_length_in_voxels(scene, NEAREST_M))) {
            return found;
        }
    }
    return (subject){0};
}

/* "The" suits one thing, several and a substance alike. Proper names and numbers take nothing. */
static bool needs_article(const char *name)
{
    static const char *const determiners[] = {"a ", "an ", "the ", "some ", "your "};
    for (size_t i = 0; i < HX_COUNT(determiners); i++) {
        if (strncmp(name, determiners[i], strlen(determiners[i])) == 0) {
            return false;
        }
    }
    return name[0] >= 'a' && name[0] <= 'z';
}

static void remark_on(hx_canvas *canvas, const char *name)
{
    const int32_t margin = hx_screen_margin(canvas);
    hx_text text = {0};
    hx_text_add(&text, canvas, needs_article(name) ? " You see the " : " You see ");
    hx_text_add(&text, canvas, name);
    hx_text_add(&text, canvas, ". ");
    hx_text_clip(&text, canvas, canvas->frame->columns - 2 * margin);
    for (int32_t i = 0; i < text.length; i++) {
        if (hx_screen_mark_at(canvas, margin + i, margin) >= 0) {
            return;
        }
    }
    (void)hx_text_draw(&text, canvas, margin, margin, (hx_type){0xE4E0D4, HX_SCREEN_PAPER, false});
}

/* On the tone of the cells around it, so that it reads as a note and not as a hole. In ASCII and in
 * sixteen colours they are mostly dark ground. */
static void draw_symbol(hx_canvas *canvas, int32_t column, int32_t row, uint16_t glyph, bool bold)
{
    const hx_style *style = &canvas->inks.style;
    const bool blocks = style->glyphs == HX_GLYPHS_UNICODE && style->depth <= HX_COLOR_256;
    const hx_rgb tone = blocks ? hx_canvas_tone(canvas, column, row) : 0;
    const hx_rgb light = 0xFFF8E8;
    const hx_rgb ink = hx_contrast(light, tone) >= 3 * HX_ONE ? light : HX_SCREEN_PAPER;
    const hx_owner owner = canvas->frame->owners[row * canvas->frame->columns + column];
    hx_canvas_put(canvas, column, row, 0, hx_ink_cell(&canvas->inks, glyph, ink, tone, bold),
                  owner);
}

void hx_crosshair_draw(hx_canvas *canvas, bool talkative)
{
    if (!hx_screen_is_first_person(canvas) || !hx_screen_has_room_for_text(canvas)) {
        return;
    }
    const int32_t column = canvas->frame->columns / 2;
    const int32_t row = canvas->frame->rows / 2;
    subject seen = talkative ? nearest_mark(canvas, column, row) : (subject){0};
    if (seen.name == NULL) {
        seen = feature_in_reach(canvas, column, row);
    }
    if (seen.name != NULL && talkative) {
        remark_on(canvas, seen.name);
    }
    if ((seen.name != NULL || talkative) && hx_screen_mark_at(canvas, column, row) < 0) {
        draw_symbol(canvas, column, row,
                    seen.name != NULL ? (uint16_t)seen.symbol : hx_canvas_glyph(canvas, u'·', '.'),
                    seen.name != NULL);
    }
}

#include "render/level/audit/specimen.h"

#define DISTANCE_M HX_FIXED(40.0)
#define APART_M HX_FIXED(10.0)
#define TINY_M HX_FIXED(0.5)

/* Only what decides its look: a specimen has no posture or status. */
static hx_status add_specimen(hx_scene *studio, const hx_scene *scene, hx_suspect suspect,
                              hx_fixed east_m, hx_error *err)
{
    hx_thing thing = hx_thing_defaults(HX_THING_ACTOR);
    if (suspect.species >= 0) {
        hx_species species = scene->species.items[suspect.species];
        species.mimics = NULL;
        species.height_m = TINY_M;
        HX_TRY(hx_scene_set_species(studio, &species, err));
        thing.species = hx_scene_find_species(studio, species.name);
    } else {
        const hx_thing *now = hx_scene_presence(scene, (size_t)suspect.thing, 0).state;
        const hx_thing *model = now != NULL ? now : &scene->things.items[suspect.thing];
        thing = hx_thing_defaults(model->kind);
        thing.glyph = model->glyph;
        thing.color = model->color;
        thing.lock = model->lock;
    }
    thing.at = (hx_vec3){{east_m, DISTANCE_M, 0}};
    return hx_scene_add_thing(studio, &thing, err);
}

static hx_status set_up(hx_scene *studio, const hx_scene *scene, const hx_suspect suspects[2],
                        int32_t light_level, hx_error *err)
{
    hx_settings settings = hx_settings_defaults();
    settings.ambient = light_level;
    settings.lantern = 0;
    const hx_thing player = hx_thing_defaults(HX_THING_PLAYER);
    HX_TRY(hx_scene_set_settings(studio, &settings, err));
    HX_TRY(hx_scene_shape_world(studio, &(hx_world_shape){.unit_m = HX_ONE}, err));
    for (int i = 0; i < 2; i++) {
        if (suspects[i].thing >= 0 || suspects[i].species >= 0) {
            HX_TRY(add_specimen(studio, scene, suspects[i], (2 * i - 1) * APART_M, err));
        }
    }
    HX_TRY(hx_scene_add_thing(studio, &player, err));
    return hx_scene_finish(studio, err);
}

hx_status hx_specimens_trace(hx_auditor *auditor, const hx_scene *scene, hx_suspect first,
                             hx_suspect second, int32_t light_level, hx_error *err)
{
    hx_scene *studio = NULL;
    const hx_shot shot = hx_shot_defaults();
    HX_TRY(hx_scene_create(auditor->allocator, &studio, err));
    hx_status status = set_up(studio, scene, (hx_suspect[]){first, second}, light_level, err);
    if (status == HX_OK) {
        status = hx_renderer_prepare(auditor->small_renderer, studio, &shot, err);
    }
    if (status == HX_OK) {
        hx_renderer_trace(auditor->small_renderer);
    }
    hx_scene_destroy(studio);
    return status;
}

hx_specimen hx_specimen_in(hx_auditor *auditor, const hx_style *style)
{
    const hx_frame *frame = auditor->small_frame;
    hx_renderer_present(auditor->small_renderer, style, auditor->small_frame);
    const hx_mark *mark = hx_frame_mark(frame, 0);
    if (mark == NULL) {
        return (hx_specimen){0};
    }
    const hx_cell cell = frame->cells[mark->row * frame->columns + mark->column];
    hx_specimen specimen = {cell.glyph, cell.bold != 0, -1,
                            hx_oklab_of(hx_linear_from_rgb(HX_CELL_RGB(cell.fg)))};
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        specimen.signs += frame->owners[i] == HX_OWNER(HX_OWNER_THING, 0);
    }
    return specimen;
}

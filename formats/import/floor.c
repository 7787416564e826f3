#include "formats/import/floor.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "formats/grid/start.h"
#include "formats/text.h"
#include "render/base/fixed.h"

enum { DARKEST_SHOWN = 96, RAISED_BELOW = 176, LONGEST_NOTE = 1000 };

hx_grid hx_import_grid(const hx_import *request, bool sky)
{
    hx_grid grid = hx_grid_defaults(request->options.unit_m);
    grid.sky = request->options.roof != HX_ROOF_AUTO ? request->options.roof == HX_ROOF_SKY : sky;
    grid.plan.rows.source.file = request->file->path;
    return grid;
}

hx_status hx_import_start(const hx_import *request, hx_maps *maps, bool knows_facing,
                          hx_scene *scene, hx_error *err)
{
    hx_thing *player = &maps->start;
    if (!maps->has_start) {
        *player = hx_thing_defaults(HX_THING_PLAYER);
        player->source.file = request->file->path;
        HX_TRY(hx_choose_start(scene, player, &maps->has_start, err));
        if (!maps->has_start) {
            return hx_import_note(scene, err, "the map has no floor to stand on, so no player");
        }
        HX_TRY(hx_import_note(scene, err,
                              "the map has no start: the player is put at %s, %s, in its largest "
                              "open area",
                              hx_decimal_of(player->at.x, HX_ONE, 3).text,
                              hx_decimal_of(player->at.y, HX_ONE, 3).text));
    } else if (!knows_facing) {
        HX_TRY(hx_choose_facing(scene, player, err));
        HX_TRY(hx_import_note(scene, err, "the start has no facing: the most open one is taken"));
    }
    return hx_scene_add_thing(scene, player, err);
}

hx_rgb hx_legible_color(hx_rgb color)
{
    int32_t channels[] = {(int32_t)(color >> 16 & 255), (int32_t)(color >> 8 & 255),
                          (int32_t)(color & 255)};
    const int32_t brightest = hx_max(hx_max(channels[0], channels[1]), channels[2]);
    if (brightest >= RAISED_BELOW) {
        return color;
    }
    /* Mostly by gain, which keeps the hue, and the rest by adding grey, which black needs. */
    const int32_t lift = DARKEST_SHOWN * (RAISED_BELOW - brightest) / RAISED_BELOW;
    const int32_t gain = hx_min(lift, 2 * brightest) * 3 / 4;
    hx_rgb raised = 0;
    for (size_t i = 0; i < HX_COUNT(channels); i++) {
        raised = raised << 8 |
                 (hx_rgb)(channels[i] + channels[i] * gain / hx_max(brightest, 1) + lift - gain);
    }
    return raised;
}

hx_status hx_import_material(hx_scene *scene, const char *name, hx_material_class material_class,
                             hx_texture texture, hx_rgb color, int32_t *id, hx_error *err)
{
    hx_material material = hx_material_defaults(material_class);
    material.name = name;
    material.texture = texture;
    material.reflectance = hx_linear_from_rgb(hx_legible_color(color));
    hx_material_id added = HX_AIR;
    HX_TRY(hx_scene_set_material(scene, &material, &added, err));
    *id = added;
    return HX_OK;
}

hx_status hx_import_note(hx_scene *scene, hx_error *err, const char *format, ...)
{
    char written[LONGEST_NOTE], note[LONGEST_NOTE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(written, sizeof written, format, arguments);
    va_end(arguments);
    /* It quotes names, which may have been cut in the middle of a character. */
    hx_escape_text(written, note, sizeof note);
    return hx_scene_add_note(scene, note, err);
}

hx_status hx_import_note_count(hx_scene *scene, hx_error *err, const char *what, size_t count)
{
    return count > 0 ? hx_import_note(scene, err, "%s: %zu", what, count) : HX_OK;
}

void hx_pressing_notes(const hx_scene *scene, char *text, size_t capacity)
{
    size_t count = 0;
    const char *const *notes = hx_scene_notes(scene, &count);
    text[0] = '\0';
    for (size_t i = 0, used = 0; i < count; i++, used = strlen(text)) {
        if (strncmp(notes[i], HX_NOTE_WALLS, strlen(HX_NOTE_WALLS)) == 0 ||
            strncmp(notes[i], HX_NOTE_MISSING, strlen(HX_NOTE_MISSING)) == 0) {
            (void)snprintf(text + used, capacity - used, "%s%s", used > 0 ? "; " : "", notes[i]);
        }
    }
}

/* /cell: what one cell of a picture shows, and how plainly. */
#include "cmd/service/call.h"
#include "cmd/service/json.h"
#include "render/base/utf8.h"
#include "render/probe.h"

static json_t *color_of(hx_cell_color color)
{
    return json_sprintf("#%06x", (unsigned)HX_CELL_RGB(color));
}

/* A pixel is given as a blank cell of its colour. */
static hx_cell cell_at(const hx_frame *frame, int32_t column, int32_t row)
{
    const hx_bitmap *bitmap = &frame->bitmap;
    if (bitmap->pixels == NULL) {
        return frame->cells[row * frame->columns + column];
    }
    const hx_rgb color = bitmap->colors[bitmap->pixels[row * bitmap->width + column]];
    return (hx_cell){color, color, ' ', 0};
}

static json_t *describe(const hx_scene *scene, const hx_easel *easel, int32_t column, int32_t row)
{
    const hx_cell cell = cell_at(easel->frame, column, row);
    const hx_probe probe = hx_renderer_probe(easel->renderer, easel->frame, column, row);
    const hx_material_id material = probe.material;
    size_t count = 0;
    const hx_thing *thing = probe.thing >= 0 ? &hx_scene_things(scene, &count)[probe.thing] : NULL;
    char glyph[4];
    const size_t length = hx_utf8_encode(cell.glyph, (void *)glyph);
    return json_pack(
        "{s:i, s:i, s:s%, s:b, s:o, s:o, s:f, s:o?, s:o?, s:o?, s:o?}", "column", column, "row",
        row, "glyph", glyph, length, "bold", cell.bold, "fg", color_of(cell.fg), "bg",
        color_of(cell.bg), "contrast", hx_real_of(probe.contrast), "thing",
        thing != NULL ? hx_json_thing(scene, thing) : NULL, "material",
        material != HX_AIR ? json_string(hx_scene_materials(scene, &count)[material].name) : NULL,
        "light", probe.found ? json_integer(probe.light_level) : NULL, "at",
        probe.found ? hx_json_place(probe.at_m) : NULL);
}

static hx_status inspect(hx_call *call, hx_easel *easel, hx_error *err)
{
    const hx_request *request = &call->showing.request;
    hx_drawn_frame drawn;
    HX_TRY(hx_easel_draw(easel, request, request->timeline.first, &drawn, err));
    const hx_bitmap *bitmap = &drawn.frame->bitmap;
    const int32_t columns = bitmap->pixels != NULL ? bitmap->width : drawn.frame->columns;
    const int32_t rows = bitmap->pixels != NULL ? bitmap->height : drawn.frame->rows;
    const int64_t column = call->pair[0], row = call->pair[1];
    if (!call->has_pair || column < 0 || column >= columns || row < 0 || row >= rows) {
        return hx_fail(err, HX_ERROR_USAGE, "give cell=COLUMN,ROW, from 0,0 to %d,%d", columns - 1,
                       rows - 1);
    }
    json_t *description = describe(call->scene, easel, (int32_t)column, (int32_t)row);
    const hx_status status = hx_renderer_check_reads(easel->renderer, err);
    if (status != HX_OK) {
        json_decref(description);
        return status;
    }
    return hx_call_give_json(call, description, err);
}

hx_status hx_serve_cell(hx_call *call, hx_error *err)
{
    HX_TRY(hx_call_plan(call, err));
    HX_TRY(hx_call_borrow_stand(call, err));
    return inspect(call, &call->stand->easel, err);
}

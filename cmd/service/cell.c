/* /cell: what one cell of a picture shows, and how plainly. */
#include "cmd/service/call.h"
#include "cmd/service/json.h"
#include "render/base/utf8.h"
#include "render/probe.h"

static json_t *color_of(hx_cell_color color)
{
    return json_sprintf("#%06x", (unsigned)HX_CELL_RGB(color));
}

static json_t *describe(const hx_scene *scene, const hx_easel *easel, int32_t column, int32_t row)
{
    const hx_frame *frame = easel->frame;
    const hx_cell cell = frame->cells[row * frame->columns + column];
    const hx_owner owner = frame->owners[row * frame->columns + column];
    const hx_probe probe = hx_renderer_probe(easel->renderer, frame, column, row);
    size_t count = 0;
    const hx_thing *thing = HX_OWNER_KIND(owner) == HX_OWNER_THING
                                ? &hx_scene_things(scene, &count)[HX_OWNER_INDEX(owner)]
                                : NULL;
    const hx_material_id material = HX_OWNER_KIND(owner) == HX_OWNER_MATERIAL
                                        ? (hx_material_id)HX_OWNER_INDEX(owner)
                                        : probe.material;
    char glyph[4];
    const size_t length = hx_utf8_encode(cell.glyph, (void *)glyph);
    return json_pack(
        "{s:i, s:i, s:s%, s:b, s:o, s:o, s:f, s:o?, s:o?, s:o?, s:o?}", "column", column, "row",
        row, "glyph", glyph, length, "bold", cell.bold, "fg", color_of(cell.fg), "bg",
        color_of(cell.bg), "contrast",
        hx_real_of(hx_contrast(HX_CELL_RGB(cell.fg), HX_CELL_RGB(cell.bg))), "thing",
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
    const int64_t column = call->pair[0], row = call->pair[1];
    if (!call->has_pair || column < 0 || column >= drawn.frame->columns || row < 0 ||
        row >= drawn.frame->rows) {
        return hx_fail(err, HX_ERROR_USAGE, "give cell=COLUMN,ROW, from 0,0 to %d,%d",
                       drawn.frame->columns - 1, drawn.frame->rows - 1);
    }
    return hx_call_give_json(call, describe(call->scene, easel, (int32_t)column, (int32_t)row),
                             err);
}

hx_status hx_serve_cell(hx_call *call, hx_error *err)
{
    HX_TRY(hx_call_plan(call, err));
    hx_stand *stand = hx_cache_borrow_stand(call->cache, call->cached, &call->options);
    if (stand == NULL) {
        return hx_fail_memory(err);
    }
    const hx_status status = inspect(call, &stand->easel, err);
    hx_cache_return_stand(call->cache, call->cached, stand);
    return status;
}

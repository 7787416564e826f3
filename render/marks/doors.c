#include "render/marks/doors.h"

#include "render/marks/cel.h"
#include "render/marks/tint.h"
#include "render/scene/door.h"

#define USUAL_REACH_M HX_FIXED(8.0)
#define FRAME_M HX_FIXED(0.14)

typedef enum fitting { BARE, TIMBER, LEAF, IRON, BRASS, KEYHOLE } fitting;

static const struct {
    hx_rgb color;
    char glyph;
} fittings[] = {[TIMBER] = {0x6A4228, '#'},
                [LEAF] = {0xB87840, 'H'},
                [IRON] = {0x40404C, '='},
                [BRASS] = {0xFFE080, 'o'},
                [KEYHOLE] = {0x100C08, '8'}};

/* Lengths are in voxels. */
typedef struct doorway {
    hx_canvas *canvas;
    const hx_projector *projector;
    const hx_thing *door;
    hx_owner owner;
    hx_vec3 from, to;
    int across;                /* the axis that runs from jamb to jamb */
    const hx_area *slanted;    /* its sector, if that does not fill its box; then it has no frame */
    hx_fixed frame;            /* the timber's width */
    hx_fixed grain;            /* a sample's width; no fitting is thinner */
    int64_t nearest, farthest; /* depths */
} doorway;

/* `right` and `up` run from 0 to `width` and `height`, from the hinges and the floor. */
static fitting leaf_fitting(const doorway *way, hx_fixed right, hx_fixed up, hx_fixed width)
{
    const hx_fixed height = way->to.z - way->from.z;
    const hx_fixed thin = hx_max(way->frame / 3, way->grain / 2);
    const hx_fixed from_handle = hx_abs(right - (width - width / 5));
    const hx_fixed over_handle = up - hx_min(height / 2, 8 * way->frame);
    const hx_fixed plate = hx_max(way->frame * 3 / 4, way->grain);
    if (way->door->lock != NULL && from_handle <= plate && over_handle <= plate &&
        over_handle >= -2 * plate) {
        return from_handle < plate / 3 && hx_abs(over_handle + plate) < plate / 2 ? KEYHOLE : BRASS;
    }
    if (hx_max(from_handle, hx_abs(over_handle)) <= thin + thin / 2) {
        return BRASS;
    }
    const bool banded =
        hx_abs(up - height / 5) <= thin || hx_abs(up - (height - height / 5)) <= thin;
    return banded && right < width - width / 8 ? IRON : BARE;
}

/* The leaf is the sector's line that lies in the sample's plane. */
static fitting slanted_fitting(const doorway *way, int32_t identity, hx_vec3 at, int along)
{
    const hx_sector_map *map = way->canvas->stage->moment->world->map;
    for (uint32_t i = way->slanted->first_side; i < way->slanted->end_side; i++) {
        const hx_wall *wall = &map->walls[map->sides[i] / 2];
        const hx_fixed right = at.axis[along] - hx_min(wall->from[along], wall->to[along]);
        const hx_fixed width = hx_abs(wall->to[along] - wall->from[along]);
        if (wall->plane == identity >> HX_FACE_BITS && right >= 0 && right <= width) {
            return leaf_fitting(way, right, at.z - way->from.z, width);
        }
    }
    return BARE;
}

static fitting fitting_at(const doorway *way, int32_t sample)
{
    const hx_surfaces *world = &way->canvas->stage->samples->opaque;
    hx_vec3 at;
    hx_fixed outside = 0;
    for (int axis = 0; axis < 3; axis++) {
        at.axis[axis] = world->position[axis][sample];
        outside = hx_max(outside, hx_max(hx_difference(way->from.axis[axis], at.axis[axis]),
                                         hx_difference(at.axis[axis], way->to.axis[axis] - 1)));
        if (outside > way->frame) {
            return BARE;
        }
    }
    const int32_t material = world->material[sample];
    const int32_t face = world->identity[sample] & HX_FACE_MASK;
    if (material == HX_AIR || face == HX_UP || face == HX_NO_SURFACE) {
        return BARE;
    }
    const int along = face / 2 == 0 ? 1 : 0;
    if (way->slanted != NULL) {
        return material == HX_DOOR || material == HX_LOCKED_DOOR
                   ? slanted_fitting(way, world->identity[sample], at, along)
                   : BARE;
    }
    const hx_fixed right = at.axis[along] - way->from.axis[along];
    const hx_fixed width = way->to.axis[along] - way->from.axis[along];
    if (material == HX_DOOR || material == HX_LOCKED_DOOR) {
        return outside == 0 ? leaf_fitting(way, right, at.z - way->from.z, width) : BARE;
    }
    /* An open leaf lies back against the jamb that it hangs from. */
    if (way->door->open && face == 2 * way->across + 1 && right >= 0 && right < width) {
        const fitting detail = leaf_fitting(way, right, at.z - way->from.z, width);
        return detail != BARE ? detail : LEAF;
    }
    return TIMBER;
}

/* Swapping one reflectance for another keeps the sample's light, texture and fog. */
static hx_rgb repainted(const hx_canvas *canvas, int32_t sample, fitting part)
{
    const hx_rgb tone = (hx_rgb)canvas->tones->color[sample];
    if (part == BARE) {
        return tone;
    }
    const hx_stage *stage = canvas->stage;
    const hx_linear old =
        stage->lighting->space.materials[stage->samples->opaque.material[sample]].reflectance;
    const hx_linear paint = hx_linear_from_rgb(fittings[part].color);
    hx_linear color = hx_linear_from_rgb(tone);
    for (int channel = 0; channel < 3; channel++) {
        color.channel[channel] =
            (hx_fixed)((int64_t)color.channel[channel] * paint.channel[channel] /
                       hx_max(old.channel[channel], HX_ONE / 16));
    }
    return hx_rgb_from_linear(color);
}

static void fit_cell(const doorway *way, int32_t column, int32_t row)
{
    hx_canvas *canvas = way->canvas;
    const int32_t sample = hx_canvas_sample(canvas, column, row);
    const fitting upper = fitting_at(way, sample);
    const fitting lower = fitting_at(way, sample + canvas->tones->stride);
    const int32_t index = row * canvas->frame->columns + column;
    hx_cell *cell = &canvas->frame->cells[index];
    const bool is_line_art = cell->glyph >= 0x2500 && cell->glyph < 0x2580;
    if ((upper == BARE && lower == BARE) || canvas->depths[index] != 0 || is_line_art) {
        return;
    }
    const hx_rgb colors[2] = {repainted(canvas, sample, upper),
                              repainted(canvas, sample + canvas->tones->stride, lower)};
    const hx_rgb ink = colors[lower > upper];
    if (hx_canvas_has_halves(canvas)) {
        *cell = hx_halves_cell(&canvas->inks, colors[0], colors[1]);
    } else if (cell->glyph != ' ') {
        *cell = hx_ink_glyph(&canvas->inks, (uint8_t)fittings[upper > lower ? upper : lower].glyph,
                             hx_linear_scale(hx_linear_from_rgb(ink), 4 * HX_ONE));
    }
    canvas->frame->owners[index] = way->owner;
}

/* A quick look at the depths of a cell's two samples. */
static bool is_near(const doorway *way, int32_t upper)
{
    const hx_samples *samples = way->canvas->stage->samples;
    const hx_fixed *depths = &samples->opaque.depth[upper];
    return hx_max(depths[0], depths[samples->stride]) >= way->nearest &&
           hx_min(depths[0], depths[samples->stride]) <= way->farthest;
}

/* Each fitting gets a grain of its own, and so a contour. */
static void fit_pixels(const doorway *way, hx_rect cells)
{
    const hx_plate *plate = way->canvas->plate;
    const hx_rect area = hx_plate_samples(
        plate, (hx_rect){cells.left, 2 * cells.top, cells.right, 2 * cells.bottom});
    for (int32_t row = area.top; row < area.bottom; row++) {
        for (int32_t column = area.left; column < area.right; column++) {
            const int32_t sample = row * plate->tones->stride + column;
            const fitting part = fitting_at(way, sample);
            if (part != BARE && plate->tones->grain[sample] >> HX_GRAIN_PART_SHIFT == 0) {
                plate->tones->color[sample] = (int32_t)repainted(way->canvas, sample, part);
                plate->tones->grain[sample] |= (int32_t)part << HX_GRAIN_PART_SHIFT;
            }
        }
    }
}

/* The cells in which a box may show. */
static hx_rect cells_round(const doorway *way, hx_vec3 from, hx_vec3 to)
{
    const hx_view *view = way->projector->view;
    const hx_rect whole = hx_frame_rect(way->canvas->frame);
    hx_rect area = {0};
    int32_t behind = 0;
    for (int corner = 0; corner < 8; corner++) {
        const hx_vec3 point = {
            {corner & 1 ? to.x : from.x, corner & 2 ? to.y : from.y, corner & 4 ? to.z : from.z}};
        hx_projection spot;
        if (hx_project(way->projector, point, &spot)) {
            const int32_t column = spot.x >> 16, row = spot.y >> 17;
            area = hx_rect_join(area, (hx_rect){column, row, column + 1, row + 1});
        } else {
            behind += hx_vec3_dot(hx_vec3_subtract(point, view->centre.origin),
                                  view->centre.direction) <= 0;
        }
    }
    return behind > 0 && behind < 8 ? whole : hx_rect_within(area, whole);
}

static void draw_sign(const doorway *way, hx_site site, hx_fixed depth, uint16_t glyph, hx_rgb ink)
{
    hx_canvas *canvas = way->canvas;
    const hx_rgb ground = hx_rgb_lerp(hx_canvas_tone(canvas, site.column, site.row), 0, HX_ONE / 2);
    hx_canvas_put(canvas, site.column, site.row, depth,
                  hx_ink_cell(&canvas->inks, glyph, ink, ground, true), way->owner);
}

/* The plan draws a shut door itself. */
static void chart(const doorway *way, hx_vec3 middle)
{
    const hx_canvas *canvas = way->canvas;
    const hx_fixed slice = way->projector->view->centre.origin.z;
    hx_projection spot;
    middle.z = hx_min(way->to.z, slice) - 2;
    if (way->from.z >= slice || slice - way->to.z > canvas->stage->placement->near ||
        !hx_project(way->projector, middle, &spot) ||
        !hx_canvas_holds(canvas, spot.x >> 16, spot.y >> 17)) {
        return;
    }
    const hx_site site = {spot.x >> 16, spot.y >> 17};
    const hx_owner owner = canvas->frame->owners[site.row * canvas->frame->columns + site.column];
    if (way->door->open && hx_canvas_shows(canvas, site.column, site.row, spot.depth)) {
        draw_sign(way, site, spot.depth, '/', 0xFFD8A0);
    } else if (owner == HX_OWNER(HX_OWNER_MATERIAL, HX_LOCKED_DOOR)) {
        draw_sign(way, site, 0, 'L', fittings[BRASS].color);
    }
}

static void draw_door(hx_canvas *canvas, const hx_projector *projector, const hx_presence *door)
{
    const hx_scene *scene = canvas->stage->moment->scene;
    const hx_view *view = projector->view;
    const hx_doorway opening = hx_doorway_of(scene, door->state);
    if (hx_box_is_empty(opening.box)) {
        return;
    }
    doorway way = {canvas, projector, door->state, HX_OWNER(HX_OWNER_THING, door->thing),
                   .across = opening.across};
    for (int axis = 0; axis < 3; axis++) {
        way.from.axis[axis] = opening.box.from.axis[axis] * HX_ONE;
        way.to.axis[axis] = opening.box.to.axis[axis] * HX_ONE;
    }
    const hx_sector_map *map = scene->world.map;
    if (map != NULL) {
        /* A sector's surfaces lie on its box, where a voxel's lie within. */
        const hx_vec3 slack = {{HX_ONE / 256, HX_ONE / 256, HX_ONE / 256}};
        way.from = hx_vec3_subtract(map->areas[opening.sector].low, slack);
        way.to = hx_vec3_add(map->areas[opening.sector].high, slack);
        way.slanted = map->areas[opening.sector].has_slants ? &map->areas[opening.sector] : NULL;
    }
    const hx_vec3 middle = hx_vec3_lerp(way.from, way.to, HX_ONE / 2);
    if (canvas->stage->placement->camera == HX_CAMERA_TACTICAL) {
        if (canvas->plate == NULL) {
            chart(&way, middle);
        }
        return;
    }
    if (map != NULL && map->plan.sectors[opening.sector].own_leaf) {
        return;
    }
    hx_projection spot;
    way.grain = hx_project(projector, middle, &spot)
                    ? hx_min(hx_div(HX_ONE, spot.scale), way.to.z - way.from.z)
                    : 0;
    way.frame = hx_max(hx_scene_length_in_voxels(scene, FRAME_M), way.grain / 2);
    const hx_vec3 margin = {{way.frame, way.frame, way.frame}};
    const int64_t depth =
        hx_vec3_dot(hx_vec3_subtract(middle, view->centre.origin), view->centre.direction);
    int64_t reach = way.grain;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t half = (way.to.axis[axis] - way.from.axis[axis]) / 2 + way.frame;
        reach += (half * hx_abs(view->centre.direction.axis[axis])) >> 16;
    }
    way.nearest = depth - reach;
    way.farthest = depth + reach;
    const hx_rect area = hx_rect_within(
        cells_round(&way, hx_vec3_subtract(way.from, margin), hx_vec3_add(way.to, margin)),
        canvas->window);
    if (canvas->plate != NULL) {
        fit_pixels(&way, area);
        return;
    }
    for (int32_t row = area.top; row < area.bottom; row++) {
        for (int32_t column = area.left; column < area.right; column++) {
            if (is_near(&way, hx_canvas_sample(canvas, column, row))) {
                fit_cell(&way, column, row);
            }
        }
    }
}

void hx_doors_draw(hx_canvas *canvas)
{
    const hx_moment *moment = canvas->stage->moment;
    const hx_frustum frustum = hx_frustum_of(&canvas->stage->placement->view);
    for (size_t i = 0; i < moment->near.count; i++) {
        const hx_presence *thing = &moment->things.items[moment->near.items[i]];
        const hx_thing *door = thing->state;
        if (door->kind != HX_THING_DOOR || door->secret) {
            continue;
        }
        const hx_fixed reach_m =
            USUAL_REACH_M + hx_clamp(hx_max(door->width_m, door->height_m), 0, 2 * USUAL_REACH_M);
        if (hx_frustum_nears(&frustum, hx_scene_in_voxels(moment->scene, door->at),
                             hx_scene_length_in_voxels(moment->scene, reach_m) + 2 * HX_ONE)) {
            draw_door(canvas, &frustum.projector, thing);
        }
    }
}

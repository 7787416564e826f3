/* Filling a band a row at a time. Each column holds its span's surface until the next span starts.
 */
#include "render/base/lanes.h"
#include "render/tracer/portal/portal.h"

/* What is the same all down a span. */
enum {
    MATERIAL,
    IDENTITY,
    SECTOR,
    NORMAL,
    TIME,   /* of a wall, or of nothing; -1 for a floor or a ceiling */
    HEIGHT, /* of a floor or a ceiling, or that from which a wall's texture hangs */
    ALONG,  /* a wall's `u` */
    FIELD_COUNT
};

typedef struct columns {
    _Alignas(hx_lanes) int32_t fields[FIELD_COUNT][HX_BAND_WIDTH];
    hx_fixed directions[2][HX_BAND_WIDTH];
} columns;

/* Where a span's column meets its wall. */
static inline hx_sector_surface meet_wall(const hx_portal *portal, const hx_span *span)
{
    const hx_command *command = &portal->commands.items[span->command];
    hx_sector_surface surface = command->surface;
    int64_t offset[2];
    for (int axis = 0; axis < 2; axis++) {
        surface.position.axis[axis] = portal->view->centre.origin.axis[axis] +
                                      hx_mul(portal->directions[span->x][axis], span->time);
        offset[axis] = (int64_t)surface.position.axis[axis] - command->surface.position.axis[axis];
    }
    const int32_t *normal = portal->space.world->map->walls[command->hit.side / 2].normal;
    const hx_fixed along =
        (hx_fixed)((offset[1] * normal[0] - offset[0] * normal[1]) >> HX_WALL_NORMAL_BITS);
    surface.u += command->hit.side % 2 == HX_BACK ? -along : along;
    return surface;
}

HX_INLINE void start_span(const hx_portal *portal, const hx_span *span, int32_t x, columns *held)
{
    const hx_command *command = &portal->commands.items[span->command];
    held->fields[MATERIAL][x] = command->hit.material;
    held->fields[IDENTITY][x] = command->surface.identity;
    held->fields[SECTOR][x] = command->hit.sector;
    held->fields[NORMAL][x] = command->surface.normal;
    if (command->hit.part >= HX_PART_UPPER) {
        held->fields[TIME][x] = span->time;
        held->fields[HEIGHT][x] = command->surface.v;
        held->fields[ALONG][x] = meet_wall(portal, span).u;
    } else {
        held->fields[TIME][x] = span->command == HX_NO_COMMAND ? portal->view->far : -1;
        held->fields[HEIGHT][x] = command->surface.position.z;
    }
}

/* A Q16.16 product that loses only the two lowest bits of `time`. */
HX_INLINE hx_lanes travel(hx_lanes time, hx_lanes direction)
{
    return (time >> 16) * direction + ((((time >> 2) & 0x3FFF) * direction) >> 14);
}

/* The divisor is scaled by a power of two, which is exact, so this is one IEEE 754 operation. */
HX_INLINE hx_lanes time_to_level(hx_lanes gap, hx_lanes rise, hx_fixed far)
{
    const hx_float_lanes rate = hx_to_float(hx_at_least(hx_magnitude(rise), 1)) / HX_ONE;
    return hx_truncate(
        hx_float_lesser(hx_to_float(hx_magnitude(gap)) / rate, hx_to_float(hx_splat(far))));
}

static void fill_layer(const hx_portal *portal, const hx_band *band, const hx_span *span)
{
    const hx_sector_hit *hit = &portal->commands.items[span->command].hit;
    const hx_sector_surface surface = meet_wall(portal, span);
    const hx_surfaces layer = band->samples->layers[span->layer];
    for (int32_t y = span->top; y < span->bottom; y++) {
        const int32_t sample = y * band->samples->stride + span->x;
        const hx_fixed z = band->view->centre.origin.z + hx_mul(portal->rises[y], span->time);
        hx_band_open_layer(band, span->layer, sample);
        layer.depth[sample] = span->time;
        layer.material[sample] = hit->material;
        layer.identity[sample] = surface.identity;
        layer.position[0][sample] = surface.position.x;
        layer.position[1][sample] = surface.position.y;
        layer.position[2][sample] = z;
        layer.sector[sample] = hit->sector;
        layer.normal[sample] = surface.normal;
        layer.u[sample] = surface.u;
        layer.v[sample] = hx_difference(surface.v, z);
    }
}

void HX_FOR_CPU(hx_portal_fill)(const hx_portal *portal, const hx_band *band)
{
    /* Local copies, which the compiler knows that no store can change. */
    const hx_surfaces opaque = band->samples->opaque;
    const hx_vec3 eye = band->view->centre.origin;
    const int32_t left = band->left, width = band->width, height = band->view->height;
    const int32_t stride = band->samples->stride, far = band->view->far;
    const uint32_t *starts = hx_portal_band_spans(portal, left);
    const hx_span *spans = portal->spans.items;
    columns held = {0};
    for (int32_t x = 0; x < width; x++) {
        start_span(portal, &(hx_span){.command = HX_NO_COMMAND}, x, &held);
        for (int axis = 0; axis < 2; axis++) {
            held.directions[axis][x] = hx_view_direction(band->view, left + x, 0, axis);
        }
    }
    for (int32_t y = 0; y < height; y++) {
        for (uint32_t i = starts[y]; i != HX_NO_SPAN; i = spans[i].next) {
            start_span(portal, &spans[i], spans[i].x - left, &held);
        }
        const hx_lanes rise = hx_splat(portal->rises[y]);
        for (int32_t x = 0; x < width; x += HX_LANES) {
            const int32_t sample = y * stride + left + x;
            const hx_lanes material = hx_load(&held.fields[MATERIAL][x]);
            const hx_lanes level = hx_load(&held.fields[HEIGHT][x]);
            const hx_lanes wall_time = hx_load(&held.fields[TIME][x]);
            const hx_lanes flat = wall_time >> 31, present = material != HX_AIR;
            const hx_lanes time =
                hx_select(flat, time_to_level((level & flat) - eye.z, rise, far), wall_time);
            const hx_lanes east = eye.x + travel(time, hx_load(&held.directions[0][x]));
            const hx_lanes north = eye.y + travel(time, hx_load(&held.directions[1][x]));
            const hx_lanes z = hx_select(flat, level, eye.z + travel(time, rise));
            hx_store(&opaque.depth[sample], time);
            hx_store(&opaque.material[sample], material);
            hx_store(&opaque.identity[sample], hx_load(&held.fields[IDENTITY][x]));
            hx_store(&opaque.position[0][sample], east);
            hx_store(&opaque.position[1][sample], north);
            hx_store(&opaque.position[2][sample], z);
            hx_store(&opaque.sector[sample], hx_load(&held.fields[SECTOR][x]));
            hx_store(&opaque.normal[sample], hx_load(&held.fields[NORMAL][x]));
            hx_store(&opaque.u[sample],
                     hx_select(flat, east, hx_load(&held.fields[ALONG][x])) & present);
            hx_store(&opaque.v[sample],
                     hx_select(flat, -north, hx_multiply_add(level, z, hx_splat(-1))) & present);
        }
    }
    hx_band_clear_layers(band);
    for (uint32_t i = starts[height]; i != HX_NO_SPAN; i = spans[i].next) {
        fill_layer(portal, band, &spans[i]);
    }
}

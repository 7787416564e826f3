/* The portal tracer's queues. */
#include "render/tracer/portal/portal.h"

#include "render/world/line_grid.h"

/* Nothing in a queue outlives a frame, so growing need not copy it. */
#define FIT(queue, wanted) \
    ((queue).capacity = (queue).capacity < (wanted) ? 0 : (queue).capacity, \
     HX_RESERVE(allocator, queue, wanted))

static size_t lesser(size_t one, size_t other)
{
    return one < other ? one : other;
}

bool hx_portal_aim(hx_portal *portal, const hx_allocator *allocator, const hx_space *space,
                   const hx_view *view)
{
    const hx_sector_map *map = space->world->map;
    const size_t sectors = map->plan.sector_count, sides = 2 * map->plan.line_count;
    const size_t spans = 1 + (size_t)view->width * (size_t)view->height * (1 + HX_MAX_LAYERS);
    const size_t commands = lesser(1 + 2 * sectors + HX_MOST_PIECES * sides, spans);
    const size_t bands = (size_t)view->width / HX_BAND_WIDTH + 2;
    portal->space = *space;
    portal->view = view;
    portal->eye_sector = hx_sector_at(map, view->centre.origin.x, view->centre.origin.y);
    portal->row_spans.count = bands * (size_t)(view->height + 1);
    return FIT(portal->places, sectors) && FIT(portal->sectors, sectors) &&
           FIT(portal->walls, sides) && FIT(portal->wall_keys, sides) &&
           FIT(portal->order, commands + sectors + sides) && FIT(portal->commands, commands) &&
           FIT(portal->spans, spans) && FIT(portal->row_spans, portal->row_spans.count);
}

void hx_portal_release(hx_portal *portal, const hx_allocator *allocator)
{
    void *const queues[] = {portal->places.items,    portal->sectors.items,  portal->walls.items,
                            portal->wall_keys.items, portal->order.items,    portal->commands.items,
                            portal->spans.items,     portal->row_spans.items};
    for (size_t i = 0; i < HX_COUNT(queues); i++) {
        hx_release(allocator, queues[i]);
    }
}

/* From spans to rows: the budget's caps, packing by material, and handing the spans out. */
#include "render/base/sort.h"
#include "render/tracer/portal/walls.h"

enum { FLAT_KEY = 1 << 16 };

static uint64_t key_of(int32_t rank, size_t index)
{
    return (uint64_t)rank << 32 | index;
}

void hx_portal_cap(hx_portal *portal, const hx_budget *budget, hx_stopwatch *watch)
{
    uint64_t *keys = portal->order.items;
    size_t count = 0;
    for (; count < portal->sectors.count; count++) {
        keys[count] = key_of(portal->sectors.items[count].nearest, count);
    }
    size_t kept = hx_keep_lowest(keys, count, budget->sectors);
    for (size_t i = kept; i < count; i++) {
        portal->sectors.items[(uint32_t)keys[i]].dropped = true;
    }
    hx_stopwatch_lap(watch, HX_PHASE_SECTORS,
                     (hx_toll){.in = (int64_t)portal->space.world->map->plan.sector_count,
                               .out = (int64_t)kept,
                               .dropped = (int64_t)(count - kept)});
    count = 0;
    for (size_t i = 0; i < portal->walls.count; i++) {
        const hx_seen_wall *wall = &portal->walls.items[i];
        if (!portal->sectors.items[wall->sector].dropped) {
            keys[count++] = key_of(wall->nearest, i);
        }
    }
    kept = hx_keep_lowest(keys, count, budget->walls);
    for (size_t i = kept; i < count; i++) {
        portal->walls.items[(uint32_t)keys[i]].dropped = true;
    }
    hx_stopwatch_lap(watch, HX_PHASE_WALLS,
                     (hx_toll){.in = portal->tested_walls,
                               .out = (int64_t)kept,
                               .dropped = (int64_t)(count - kept)});
}

bool hx_portal_has_dropped(const hx_portal *portal, int32_t sector)
{
    const size_t place = sector != HX_NO_SECTOR ? hx_portal_place_of(portal, sector) : SIZE_MAX;
    return place < portal->sectors.count && portal->sectors.items[place].dropped;
}

static bool is_flat(const hx_command *command)
{
    return command->hit.part < HX_PART_UPPER;
}

/* Gives the command's spans to their rows, to be drawn as `drawn_as`, and counts their samples. */
static int64_t hand_out(hx_portal *portal, const hx_command *command, uint32_t drawn_as)
{
    int64_t samples = 0;
    if (command->is_layer && drawn_as == HX_NO_COMMAND) {
        return 0;
    }
    for (uint32_t index = command->spans; index != HX_NO_SPAN;) {
        hx_span *span = &portal->spans.items[index];
        uint32_t *first = &hx_portal_band_spans(
            portal, span->x)[command->is_layer ? portal->view->height : span->top];
        const uint32_t next = span->next;
        span->command = drawn_as;
        span->next = *first;
        *first = index;
        index = next;
        samples += span->bottom - span->top;
    }
    return command->is_layer ? 0 : samples;
}

/* Lists the commands of the sectors and walls that were kept, by depth. The rest leave holes. */
static size_t gather(hx_portal *portal, int64_t *holes)
{
    size_t count = 0;
    for (size_t i = HX_NO_COMMAND; i < portal->commands.count; i++) {
        const hx_command *command = &portal->commands.items[i];
        if (i == HX_NO_COMMAND || portal->sectors.items[command->sector].dropped ||
            (!is_flat(command) && portal->walls.items[command->wall].dropped)) {
            *holes += hand_out(portal, command, HX_NO_COMMAND);
        } else {
            portal->order.items[count++] = key_of(command->hit.time, i);
        }
    }
    return count;
}

/* Takes the farthest from the ends of two lists until they fit the cap together. */
static void drop_farthest(uint64_t *surfaces, size_t *surface_count, const uint64_t *sprites,
                          size_t *sprite_count, int32_t cap)
{
    if (cap > 0 && *surface_count + *sprite_count > (size_t)cap) {
        hx_sort_keys(surfaces, *surface_count);
    }
    while (cap > 0 && *surface_count + *sprite_count > (size_t)cap) {
        const bool sprite_goes =
            *surface_count == 0 ||
            (*sprite_count > 0 && sprites[*sprite_count - 1] > surfaces[*surface_count - 1]);
        --*(sprite_goes ? sprite_count : surface_count);
    }
}

static void pack(hx_portal *portal, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = (uint32_t)portal->order.items[i];
        hx_command *command = &portal->commands.items[index];
        hx_ray anchor = {0};
        if (!is_flat(command)) {
            const hx_fixed *from = portal->walls.items[command->wall].line->from;
            anchor.origin = (hx_vec3){{from[0], from[1], 0}};
        }
        command->surface = hx_sector_surface_of(portal->space.world, anchor, &command->hit);
        portal->order.items[i] =
            key_of((is_flat(command) ? FLAT_KEY : 0) + command->hit.material, index);
    }
    hx_sort_keys(portal->order.items, count);
}

/* Hands out the packed commands from `*next` on, as long as they are of the phase's kind. */
static int64_t raster(hx_portal *portal, hx_phase phase, size_t *next, size_t count,
                      hx_stopwatch *watch)
{
    hx_toll toll = {0};
    for (; *next < count; ++*next, toll.in++) {
        const uint32_t index = (uint32_t)portal->order.items[*next];
        if (is_flat(&portal->commands.items[index]) != (phase == HX_PHASE_FLATS)) {
            break;
        }
        toll.out += hand_out(portal, &portal->commands.items[index], index);
    }
    hx_stopwatch_lap(watch, phase, toll);
    return toll.out;
}

size_t hx_portal_command(hx_portal *portal, const hx_budget *budget, const uint64_t *sprites,
                         size_t sprite_count, hx_stopwatch *watch)
{
    memset(portal->row_spans.items, 0, portal->row_spans.count * sizeof *portal->row_spans.items);
    int64_t samples = 0;
    const size_t surfaces = gather(portal, &samples);
    const int64_t wanted = (int64_t)(surfaces + sprite_count);
    size_t count = surfaces;
    drop_farthest(portal->order.items, &count, sprites, &sprite_count, budget->commands);
    for (size_t i = count; i < surfaces; i++) {
        samples += hand_out(portal, &portal->commands.items[(uint32_t)portal->order.items[i]],
                            HX_NO_COMMAND);
    }
    pack(portal, count);
    const int64_t kept = (int64_t)(count + sprite_count);
    hx_stopwatch_lap(watch, HX_PHASE_COMMANDS,
                     (hx_toll){.in = wanted, .out = kept, .dropped = wanted - kept});
    size_t next = 0;
    samples += raster(portal, HX_PHASE_RASTER, &next, count, watch);
    samples += raster(portal, HX_PHASE_FLATS, &next, count, watch);
    hx_toll_add(&watch->phases[HX_PHASE_FILL],
                (hx_toll){.in = (int64_t)portal->spans.count - 1, .out = samples});
    return sprite_count;
}

#include "render/tracer/column/stacks.h"

#include "render/base/error.h"

/* How many of a plot's latest stacks a cell is compared with. One that is missed only costs time.
 */
enum { RECENT = 16 };

typedef struct run_list {
    uint32_t first, count;
} run_list;

/* Appends a cell's runs to the spare ones, which have room for them. */
static run_list read_stack(hx_stacks *stacks, const hx_world *world, hx_ivec3 chunk, uint32_t cell)
{
    hx_stack_run *const first = &stacks->spare.items[stacks->spare.count];
    hx_stack_run *run = first;
    *run = stacks->outside;
    const int32_t ground = world->bounds.from.z;
    for (int32_t top = world->bounds.to.z; top >= ground; top--) {
        hx_material_id material = stacks->outside.material;
        if (top > ground) {
            const int32_t z = top - 1 - ground;
            chunk.z = z >> HX_CHUNK_SHIFT;
            material = hx_chunk_material(hx_world_chunk(world, hx_world_slot(world, chunk)),
                                         cell + hx_chunk_cell(0, 0, z));
        }
        if (material != run->material) {
            run->bottom = (int16_t)top;
            *++run = (hx_stack_run){(int16_t)top, HX_STACK_BOTTOM, material};
        }
    }
    return (run_list){(uint32_t)stacks->spare.count, (uint32_t)(run + 1 - first)};
}

static bool are_alike(const hx_stack_run *runs, run_list one, run_list other)
{
    return one.count == other.count &&
           memcmp(&runs[one.first], &runs[other.first], one.count * sizeof *runs) == 0;
}

static hx_plot *build_plot(hx_stacks *stacks, const hx_world *world, hx_ivec3 chunk)
{
    const size_t most_runs = (size_t)hx_box_size(world->bounds).z + 2;
    uint32_t first_runs[HX_CHUNK_ROWS];
    run_list recent[RECENT] = {0};
    uint32_t known = 0;
    stacks->spare.count = 0;
    for (uint32_t cell = 0; cell < HX_CHUNK_ROWS; cell++) {
        if (!HX_RESERVE(stacks->allocator, stacks->spare, stacks->spare.count + most_runs)) {
            return NULL;
        }
        const run_list read = read_stack(stacks, world, chunk, cell);
        uint32_t match = 0;
        while (match < RECENT && !are_alike(stacks->spare.items, recent[match], read)) {
            match++;
        }
        if (match == RECENT) {
            match = known++ % RECENT;
            recent[match] = read;
            stacks->spare.count += read.count;
        }
        first_runs[cell] = recent[match].first;
    }
    const size_t size = stacks->spare.count * sizeof(hx_stack_run);
    hx_plot *plot = hx_allocate(stacks->allocator, 1, sizeof *plot + size);
    if (plot != NULL) {
        memcpy(plot->first_runs, first_runs, sizeof first_runs);
        memcpy(plot->runs, stacks->spare.items, size);
    }
    return plot;
}

/* As chunks of the lowest storey. */
static hx_box plots_touching(const hx_world *world, hx_box box)
{
    box.from.z = world->bounds.from.z;
    box.to.z = box.from.z + 1;
    return hx_world_chunks_touching(world, box);
}

hx_status hx_stacks_cover(hx_stacks *stacks, const hx_world *world, hx_box wanted, hx_error *err)
{
    stacks->outside = (hx_stack_run){HX_STACK_TOP, HX_STACK_BOTTOM, hx_world_outside(world)};
    const hx_box plots = plots_touching(world, wanted);
    if (hx_box_is_empty(plots)) {
        return HX_OK;
    }
    if (stacks->plots == NULL) {
        const size_t count = (size_t)world->chunk_counts.x * (size_t)world->chunk_counts.y;
        stacks->plots = hx_allocate(stacks->allocator, count, sizeof(hx_plot *));
        if (stacks->plots == NULL) {
            return hx_fail_memory(err);
        }
        stacks->plot_count = count;
    }
    hx_ivec3 chunk = plots.from;
    do {
        hx_plot **plot = &stacks->plots[hx_world_slot(world, chunk)];
        *plot = *plot != NULL ? *plot : build_plot(stacks, world, chunk);
        if (*plot == NULL) {
            return hx_fail_memory(err);
        }
    } while (hx_box_next(plots, &chunk));
    return HX_OK;
}

void hx_stacks_forget(hx_stacks *stacks, const hx_world *world, hx_box changed)
{
    const hx_box plots = plots_touching(world, changed);
    hx_ivec3 chunk = plots.from;
    for (bool more = stacks->plots != NULL && !hx_box_is_empty(plots); more;
         more = hx_box_next(plots, &chunk)) {
        hx_plot **plot = &stacks->plots[hx_world_slot(world, chunk)];
        hx_release(stacks->allocator, *plot);
        *plot = NULL;
    }
}

void hx_stacks_release(hx_stacks *stacks)
{
    for (size_t i = 0; i < stacks->plot_count; i++) {
        hx_release(stacks->allocator, stacks->plots[i]);
    }
    hx_release(stacks->allocator, (void *)stacks->plots);
    hx_release(stacks->allocator, stacks->spare.items);
    *stacks = (hx_stacks){.allocator = stacks->allocator};
}

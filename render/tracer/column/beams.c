/* One ray a column, across the grid's cells. The column's rows travel with it as a beam, which
 * sheds rows on floors, ceilings and walls, and splits where they go different ways. */
#include "render/tracer/column/column.h"
#include "render/tracer/tracer.h"

enum { LEVEL_AXIS = 2 };

/* Where the column's ray is. `stack` is that of the cells that it has crossed since `time`. */
typedef struct course {
    int32_t cell[2]; /* from the world's corner */
    int32_t next[2];
    const hx_stack_run *stack;
} course;

/* Rows that are all in one run, and have all come through as many layers. */
typedef struct beam {
    course ray;
    const hx_stack_run *run;
    int16_t top, bottom; /* `bottom` is excluded */
    int16_t layers;      /* counting the one that they are in */
    bool in_layer;
} beam;

enum { START_WORDS = HX_BAND_WIDTH * HX_MOST_SAMPLE_ROWS };
_Static_assert(sizeof(int32_t) * 2 * START_WORDS + sizeof(beam) * HX_MOST_SAMPLE_ROWS <=
                   sizeof(int32_t) * HX_TRACER_WORDS_A_RAY * HX_TILE_WIDTH * HX_SHORT_TILE_HEIGHT,
               "a band's starts, and a beam for each row, fit in a thread's scratch");

typedef struct caster {
    const hx_column_trace *trace;
    const hx_band *band;
    hx_span_starts starts;
    uint32_t size[2]; /* of the world */
    hx_fixed far, eye_z;
    int64_t spans, span_rows;
    /* The column in hand. */
    int32_t x;
    int32_t step[2], delta[2];
    hx_fixed deepest;
    beam *waiting; /* the end of a stack of beams, no two of which share a row */
} caster;

void hx_column_trace_aim(hx_column_trace *trace, const hx_view *view)
{
    trace->rising_rows = 0;
    trace->rows_a_slope = hx_band_rows_a_slope(view);
    for (int32_t y = 0; y < view->height; y++) {
        const hx_ray ray = hx_view_ray(view, 0, y);
        const hx_walk_axis z = hx_walk_axis_start(ray, LEVEL_AXIS);
        const int32_t delta = z.step * z.delta;
        trace->rows[y] = (hx_row_crossings){
            z.next - (int64_t)(z.voxel + (z.step > 0)) * delta, delta,
            hx_clamp(hx_abs(ray.direction.z), HX_LEAST_COMPONENT, HX_GREATEST_COMPONENT)};
        trace->rising_rows += z.step > 0;
    }
}

static int64_t level_time(const caster *work, int32_t y, int32_t z)
{
    const hx_row_crossings *row = &work->trace->rows[y];
    return row->base + (int64_t)z * row->delta;
}

static int32_t level_surface(int32_t z)
{
    return z * (HX_AXIS_MASK + 1) + LEVEL_AXIS;
}

static int32_t surface_time(const caster *work, int32_t y, int32_t surface)
{
    return (surface & HX_AXIS_MASK) == LEVEL_AXIS ? (int32_t)level_time(work, y, surface >> 2)
                                                  : surface;
}

static inline bool is_above(const caster *work, int32_t y, int32_t z, int32_t time)
{
    return (level_time(work, y, z) < time) == (y < work->trace->rising_rows);
}

/* The first row from `top` up to `bottom` that is under the plane z just before `time`. Perspective
 * finds it to within a row or so, and the crossings settle it. */
static inline int32_t first_under(const caster *work, int32_t top, int32_t bottom, int32_t z,
                                  int32_t time)
{
    if (top == bottom || !is_above(work, top, z, time)) {
        return top;
    }
    if (is_above(work, bottom - 1, z, time)) {
        return bottom;
    }
    const int64_t drop = (work->eye_z - (int64_t)z * HX_ONE) * work->trace->rows_a_slope;
    int32_t y = hx_clamp_wide(work->trace->rising_rows + drop / hx_max(time, 1), top, bottom - 1);
    y += is_above(work, y, z, time);
    while (is_above(work, y, z, time)) {
        y++;
    }
    while (!is_above(work, y - 1, z, time)) {
        y--;
    }
    return y;
}

static inline const hx_stack_run *stack_at(const caster *work, uint32_t x, uint32_t y)
{
    const hx_stacks *stacks = work->trace->stacks;
    if (x >= work->size[0] || y >= work->size[1]) {
        return &stacks->outside;
    }
    const uint32_t across = (uint32_t)work->trace->space.world->chunk_counts.x;
    const hx_plot *plot = stacks->plots[(y >> HX_CHUNK_SHIFT) * across + (x >> HX_CHUNK_SHIFT)];
    return &plot->runs[plot->first_runs[hx_chunk_cell((int32_t)x, (int32_t)y, 0)]];
}

static bool has_left_world(const caster *work, const course *ray)
{
    bool left = false;
    for (int axis = 0; axis < 2; axis++) {
        left |= work->step[axis] > 0 ? ray->cell[axis] >= (int32_t)work->size[axis]
                                     : ray->cell[axis] < 0;
    }
    return left;
}

/* Takes the ray into the next cell that has another stack, and gives the time; or the view's reach
 * if there is none before `limit`. */
static inline int32_t advance(const caster *work, course *ray, int32_t limit)
{
    course at = *ray;
    if (at.stack == &work->trace->stacks->outside && has_left_world(work, &at)) {
        return work->far;
    }
    for (;;) {
        const int32_t time = hx_min(at.next[0], at.next[1]);
        if (time >= limit) {
            return work->far;
        }
        const int32_t northward = -(time & 1);
        at.cell[0] += work->step[0] & ~northward;
        at.next[0] += work->delta[0] & ~northward;
        at.cell[1] += work->step[1] & northward;
        at.next[1] += work->delta[1] & northward;
        at.stack = stack_at(work, (uint32_t)at.cell[0], (uint32_t)at.cell[1]);
        if (at.stack != ray->stack) {
            *ray = at;
            return time;
        }
    }
}

static inline void start_span(caster *work, int32_t top, int32_t bottom, int32_t surface,
                              hx_material_id material)
{
    const int32_t place = top * HX_BAND_WIDTH + work->x - work->band->left;
    work->starts.surfaces[place] = surface;
    work->starts.materials[place] = material + 1;
    work->spans++;
    work->span_rows += bottom - top;
    const int32_t shallowest = top < work->trace->rising_rows ? bottom - 1 : top;
    work->deepest = hx_max(work->deepest, surface_time(work, shallowest, surface));
}

static void enter_layer(const caster *work, const beam *rows, int32_t surface)
{
    const hx_samples *samples = work->band->samples;
    const hx_surfaces *layer = &samples->layers[rows->layers - 1];
    for (int32_t y = rows->top; y < rows->bottom; y++) {
        const int32_t sample = y * samples->stride + work->x;
        hx_band_open_layer(work->band, rows->layers - 1, sample);
        layer->depth[sample] = surface_time(work, y, surface);
        layer->material[sample] = rows->run->material;
    }
}

static void leave_layer(const caster *work, const beam *rows, int32_t top, int32_t bottom,
                        int32_t surface)
{
    const hx_samples *samples = work->band->samples;
    const hx_surfaces *layer = &samples->layers[rows->layers - 1];
    for (int32_t y = top; y < bottom; y++) {
        const int32_t sample = y * samples->stride + work->x;
        layer->thickness[sample] =
            (surface == work->far ? surface : surface_time(work, y, surface)) -
            layer->depth[sample];
    }
}

/* Takes some of a beam's rows through a surface into a run, along `ray`. */
static inline void cross(caster *work, const beam *from, int32_t top, int32_t bottom,
                         int32_t surface, const hx_stack_run *run, const course *ray)
{
    const hx_material *material = &work->trace->space.materials[run->material];
    const bool changes = run->material != from->run->material;
    if (changes && from->in_layer) {
        leave_layer(work, from, top, bottom, surface);
    }
    if ((material->blocks & HX_BLOCKS_SIGHT) != 0) {
        start_span(work, top, bottom, surface, run->material);
        return;
    }
    beam *rows = work->waiting++;
    *rows = (beam){*ray, run, (int16_t)top, (int16_t)bottom, from->layers, from->in_layer};
    if (changes) {
        rows->in_layer = rows->layers < HX_MAX_LAYERS && hx_material_is_layer(material);
        if (rows->in_layer) {
            rows->layers++;
            enter_layer(work, rows, surface);
        }
    }
}

/* When all of a beam has left its run, or else has passed over or under the whole world. */
static int32_t latest_exit(const caster *work, const beam *rows)
{
    const hx_box *bounds = &work->trace->space.world->bounds;
    const int32_t rising = work->trace->rising_rows;
    const int64_t time =
        rows->bottom <= rising
            ? level_time(work, rows->bottom - 1, hx_min(rows->run->top, bounds->to.z))
        : rows->top >= rising
            ? level_time(work, rows->top, hx_max(rows->run->bottom, bounds->from.z))
            : work->far;
    return hx_clamp_wide(time, 0, work->far);
}

static void follow(caster *work, const beam *rows)
{
    course ahead = rows->ray;
    const hx_stack_run *run = rows->run;
    const int32_t time = advance(work, &ahead, latest_exit(work, rows));
    int32_t top = first_under(work, rows->top, rows->bottom, run->top, time);
    const int32_t bottom = first_under(work, top, rows->bottom, run->bottom, time);
    if (top > rows->top) {
        cross(work, rows, rows->top, top, level_surface(run->top), run - 1, &rows->ray);
    }
    if (bottom < rows->bottom) {
        cross(work, rows, bottom, rows->bottom, level_surface(run->bottom), run + 1, &rows->ray);
    }
    if (time == work->far && top < bottom) {
        if (rows->in_layer) {
            leave_layer(work, rows, top, bottom, time);
        }
        start_span(work, top, bottom, 0, HX_AIR);
        work->deepest = time;
        return;
    }
    for (const hx_stack_run *next = ahead.stack; top < bottom; next++) {
        const int32_t end = next->bottom >= run->top ? top
                            : next->bottom <= run->bottom
                                ? bottom
                                : first_under(work, top, bottom, next->bottom, time);
        if (end > top) {
            cross(work, rows, top, end, time, next, &ahead);
        }
        top = end;
    }
}

static void cast_column(caster *work)
{
    static const hx_stack_run nowhere = {.material = HX_AIR};
    const hx_view *view = work->band->view;
    const hx_ray ray = hx_view_ray(view, work->x, 0);
    course start;
    for (int axis = 0; axis < 2; axis++) {
        const hx_walk_axis along = hx_walk_axis_start(ray, axis);
        start.cell[axis] = along.voxel - work->trace->space.world->bounds.from.axis[axis];
        start.next[axis] = along.next;
        work->step[axis] = along.step;
        work->delta[axis] = along.delta;
    }
    const hx_stack_run *run = start.stack =
        stack_at(work, (uint32_t)start.cell[0], (uint32_t)start.cell[1]);
    while (run->bottom > work->eye_z >> 16) {
        run++;
    }
    work->deepest = 0;
    const beam *const none = work->waiting;
    cross(work, &(beam){.run = &nowhere}, 0, view->height, HX_AT_ORIGIN, run, &start);
    while (work->waiting != none) {
        const beam rows = *--work->waiting;
        follow(work, &rows);
    }
    work->band->samples->column_depths[work->x] = work->deepest;
}

hx_span_starts hx_column_cast(const hx_column_trace *trace, const hx_band *band, int32_t *scratch,
                              hx_stopwatch *watch)
{
    const hx_view *view = band->view;
    const ptrdiff_t words = (ptrdiff_t)HX_BAND_WIDTH * view->height;
    const hx_ivec3 size = trace->space.world->slot_count > 0
                              ? hx_box_size(trace->space.world->bounds)
                              : (hx_ivec3){0};
    caster work = {.trace = trace,
                   .band = band,
                   .starts = {scratch, scratch + words},
                   .size = {(uint32_t)size.x, (uint32_t)size.y},
                   .far = view->far,
                   .eye_z = view->centre.origin.z,
                   .waiting = (beam *)(scratch + 2 * words)};
    memset(scratch + words, 0, (size_t)words * sizeof *scratch);
    hx_band_clear_layers(band);
    const int32_t end = hx_min(band->left + band->width, view->width);
    for (work.x = band->left; work.x < end; work.x++) {
        cast_column(&work);
    }
    hx_stopwatch_lap(watch, HX_PHASE_COLUMNS, (hx_toll){.in = end - band->left, .out = work.spans});
    hx_toll_add(&watch->phases[HX_PHASE_FILL], (hx_toll){.in = work.spans, .out = work.span_rows});
    return work.starts;
}

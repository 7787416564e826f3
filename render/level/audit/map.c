/* A plan of a level, with each room coloured and hatched by how it reads. */
#include <uchar.h>

#include "render/level/audit/auditor.h"

enum { MOST_COLUMNS = 240, MOST_ROWS = 120, PAPER = 0x0F1115, WALL = 0x4A5164, INK = 0xFFFFFF };

typedef enum grade { UNJUDGED, READS, WARNED, FAILED, GRADES } grade;

/* Each grade has its own hatching, so that the map itself passes hue-only. */
static const struct {
    const char *name;
    hx_cell floor;
} grades[GRADES] = {
    [UNJUDGED] = {"nothing to judge", {0x232833, 0x232833, ' ', 0}},
    [READS] = {"reads", {0x1F5F6B, 0x1F5F6B, ' ', 0}},
    [WARNED] = {"warning", {0xC9A040, 0x6B5418, u'·', 0}},
    [FAILED] = {"error", {0xE0644C, 0x8A2418, u'╱', 0}},
};

enum { KEY_COLUMNS = 58, KEY_ROWS = 2 };

typedef struct chart {
    hx_level level;
    const hx_room *rooms;
    size_t room_count;
    int32_t storey;
    grade *grades; /* for each room */
    hx_vec3 from, to;
    hx_fixed row_m; /* a column is half of it */
    hx_frame *frame;
} chart;

static hx_site site_at(const chart *map, hx_fixed east_m, hx_fixed north_m)
{
    return (hx_site){2 + (int32_t)hx_floor_divide(2 * ((int64_t)east_m - map->from.x), map->row_m),
                     1 + (int32_t)hx_floor_divide((int64_t)map->to.y - 1 - north_m, map->row_m)};
}

static hx_cell *cell_at(const chart *map, hx_site site)
{
    const hx_frame *frame = map->frame;
    return hx_rect_holds(hx_frame_rect(frame), site)
               ? &frame->cells[site.row * frame->columns + site.column]
               : NULL;
}

static void fill(const chart *map, hx_rect area, hx_cell cell)
{
    area = hx_rect_within(area, hx_frame_rect(map->frame));
    for (int32_t row = area.top; row < area.bottom; row++) {
        for (int32_t column = area.left; column < area.right; column++) {
            map->frame->cells[row * map->frame->columns + column] = cell;
        }
    }
}

static void label(const chart *map, hx_vec3 at, uint32_t glyph, bool inverted)
{
    hx_cell *cell = cell_at(map, site_at(map, at.x, at.y));
    if (cell != NULL) {
        *cell = (hx_cell){inverted ? PAPER : INK, inverted ? INK : cell->bg, (uint16_t)glyph, 1};
    }
}

static int32_t room_of(const chart *map, int32_t thing)
{
    size_t count = 0;
    return thing >= 0 ? hx_rooms_whereabouts(map->level.rooms, &count)[thing].room : -1;
}

/* What is wrong with a species or with the timeline is in no room. */
static int32_t room_at_fault(const chart *map, const hx_fault *fault)
{
    if (fault->rule == HX_RULE_CONTRAST_FLOOR && fault->subject.thing >= 0) {
        return hx_rooms_room_at(map->level.rooms, hx_rooms_start(map->level.rooms).at);
    }
    return fault->entrance != NULL ? fault->entrance->room
           : fault->rule == HX_RULE_UNREACHABLE || fault->cause == HX_NEVER_SEEN
               ? room_of(map, fault->subject.thing)
               : -1;
}

static void grade_rooms(const chart *map, const hx_verdict *verdict)
{
    size_t count = 0;
    const hx_watch *watches = hx_rooms_watches(map->level.rooms, &count);
    const hx_scene *scene = map->level.scene;
    for (size_t i = 0; i < count; i++) {
        if (watches[i].room >= 0 &&
            hx_is_subject(scene,
                          hx_scene_presence(scene, watches[i].thing, watches[i].since).state)) {
            map->grades[watches[i].room] = READS;
        }
    }
    for (size_t i = 0; i < verdict->faults.count; i++) {
        const hx_fault *fault = &verdict->faults.items[i];
        const int32_t room = room_at_fault(map, fault);
        if (room >= 0 && map->grades[room] != FAILED) {
            map->grades[room] = fault->is_error ? FAILED : WARNED;
        }
    }
}

/* Walls go first, and then each grade over the better ones: on a small scale rooms share cells. */
static void draw_floors(const chart *map)
{
    size_t count = 0;
    const hx_floor_strip *strips = hx_rooms_map(map->level.rooms, &count);
    for (int pass = -1; pass < GRADES; pass++) {
        for (const hx_floor_strip *strip = strips; strip < strips + count; strip++) {
            if (map->rooms[strip->room].storey != map->storey ||
                (pass >= 0 && map->grades[strip->room] != (grade)pass)) {
                continue;
            }
            const hx_site first = site_at(map, strip->west_m, strip->north_m - 1);
            const hx_site last = site_at(map, strip->east_m - 1, strip->south_m);
            const int32_t wall = pass < 0;
            fill(map,
                 (hx_rect){first.column - 2 * wall, first.row - wall, last.column + 1 + 2 * wall,
                           last.row + 1 + wall},
                 pass < 0 ? (hx_cell){WALL, WALL, ' ', 0} : grades[pass].floor);
        }
    }
}

static void draw_thing(const chart *map, int32_t index, bool at_fault)
{
    const hx_scene *scene = map->level.scene;
    const hx_thing *thing = &scene->things.items[index];
    const int32_t room = thing->kind == HX_THING_PLAYER
                             ? hx_rooms_room_at(map->level.rooms, thing->at)
                             : room_of(map, index);
    if (room >= 0 ? map->rooms[room].storey != map->storey : !at_fault) {
        return;
    }
    label(map, thing->at,
          thing->kind == HX_THING_PLAYER ? '@'
          : thing->kind == HX_THING_DOOR ? (thing->lock != NULL ? 'L' : '+')
                                         : hx_glyph_of(scene, thing),
          at_fault);
}

static void draw_things(const chart *map, const hx_verdict *verdict)
{
    const hx_scene *scene = map->level.scene;
    for (size_t i = 0; i < scene->opening_things && map->row_m <= 2 * HX_ONE; i++) {
        if (scene->things.items[i].kind <= HX_THING_DOOR && !scene->things.items[i].minor) {
            draw_thing(map, (int32_t)i, false);
        }
    }
    for (size_t i = 0; i < verdict->faults.count; i++) {
        const hx_fault *fault = &verdict->faults.items[i];
        if (fault->subject.thing >= 0 && fault->rule != HX_RULE_FLASH) {
            draw_thing(map, fault->subject.thing, true);
        }
    }
}

static void draw_key(const chart *map)
{
    hx_site site = {2, map->frame->rows - 1};
    for (int next = GRADES; next-- > 0; site.column += 2) {
        fill(map, (hx_rect){site.column, site.row, site.column + 2, site.row + 1},
             grades[next].floor);
        site.column += 3;
        for (const char *letter = grades[next].name; *letter != '\0'; letter++, site.column++) {
            *cell_at(map, site) =
                (hx_cell){*letter == ' ' ? PAPER : 0xA0A8B8, PAPER, (uint8_t)*letter, 0};
        }
    }
}

static hx_status lay_out(chart *map, hx_error *err)
{
    bool first = true;
    for (const hx_room *room = map->rooms; room < map->rooms + map->room_count; room++) {
        for (int axis = 0; axis < 2 && room->storey == map->storey; axis++) {
            const hx_fixed from = room->from.axis[axis] & -HX_ONE;
            const hx_fixed to = (room->to.axis[axis] + HX_ONE - 1) & -HX_ONE;
            map->from.axis[axis] = first ? from : hx_min(map->from.axis[axis], from);
            map->to.axis[axis] = first ? to : hx_max(map->to.axis[axis], to);
        }
        first &= room->storey != map->storey;
    }
    const hx_vec3 size = hx_vec3_subtract(map->to, map->from);
    map->row_m =
        HX_ONE * (1 + hx_max(2 * (size.x >> 16) / MOST_COLUMNS, (size.y >> 16) / MOST_ROWS));
    const hx_site corner = site_at(map, map->to.x, map->from.y);
    HX_TRY(hx_frame_create(map->level.scene->allocator, hx_max(corner.column + 3, KEY_COLUMNS),
                           corner.row + 2 + KEY_ROWS, &map->frame, err));
    fill(map, hx_frame_rect(map->frame), (hx_cell){PAPER, PAPER, ' ', 0});
    return HX_OK;
}

hx_status hx_audit_map(hx_level level, const hx_verdict *verdict, int32_t storey, hx_frame **map,
                       hx_error *err)
{
    chart work = {.level = level, .storey = storey};
    work.rooms = hx_rooms_list(level.rooms, &work.room_count);
    work.grades = hx_allocate(level.scene->allocator, work.room_count + 1, sizeof *work.grades);
    const hx_status status = work.grades != NULL ? lay_out(&work, err) : hx_fail_memory(err);
    if (status == HX_OK) {
        grade_rooms(&work, verdict);
        draw_floors(&work);
        draw_things(&work, verdict);
        draw_key(&work);
    }
    hx_release(level.scene->allocator, work.grades);
    *map = work.frame;
    return status;
}

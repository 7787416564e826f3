/* A random sector world: a mesh of crooked triangles, dealt out among a few sectors and rock. So
 * its sectors have every shape, with holes, islands and corners where many lines meet. */
#ifndef HX_TESTS_TRACERS_QUILT_H
#define HX_TESTS_TRACERS_QUILT_H

#include "tests/tracers/fixture.h"

enum { QUILT_SIDE = 10, QUILT_SECTORS = 14, QUILT_CELL_M = 3 };

typedef struct quilt {
    hx_fixed corners[QUILT_SIDE + 1][QUILT_SIDE + 1][2];
    /* Each square's triangles: south-east, then north-west. */
    int32_t owners[QUILT_SIDE][QUILT_SIDE][2];
    hx_sector sectors[QUILT_SECTORS];
    hx_line lines[3 * (QUILT_SIDE + 1) * (QUILT_SIDE + 1)];
    size_t line_count;
    hx_scene *scene;
} quilt;

typedef struct quilt_style {
    bool crooked;
    bool furnished; /* with sky, grates, signs, doors and lines within a sector */
    hx_fixed corner_m;
} quilt_style;

static inline int32_t quilt_owner(const quilt *made, int32_t x, int32_t y, int32_t half)
{
    return x < 0 || y < 0 || x >= QUILT_SIDE || y >= QUILT_SIDE ? HX_NO_SECTOR
                                                                : made->owners[x][y][half];
}

/* A triangle's corners, anticlockwise. */
static inline const hx_fixed *quilt_corner(const quilt *made, int32_t triangle, int32_t corner)
{
    static const int32_t steps[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
    const int32_t *step = steps[triangle % 2][corner % 3];
    return made->corners[triangle / 2 / QUILT_SIDE + step[0]][triangle / 2 % QUILT_SIDE + step[1]];
}

static inline int32_t quilt_triangle_owner(const quilt *made, int32_t triangle)
{
    return made->owners[triangle / 2 / QUILT_SIDE][triangle / 2 % QUILT_SIDE][triangle % 2];
}

static inline void quilt_stitch(quilt *made, uint32_t *seed, const hx_fixed *const ends[2],
                                const int32_t sectors[2], bool furnished)
{
    const bool has_middle = furnished && hx_random_between(seed, 0, 4) == 0;
    if (sectors[0] == sectors[1] && (sectors[0] == HX_NO_SECTOR || !has_middle)) {
        return;
    }
    hx_line line = hx_line_defaults();
    memcpy(line.from_m, ends[0], sizeof line.from_m);
    memcpy(line.to_m, ends[1], sizeof line.to_m);
    line.upper_unpegged = hx_random_between(seed, 0, 1);
    line.lower_unpegged = hx_random_between(seed, 0, 1);
    for (int side = 0; side < 2; side++) {
        static const char *const middles[] = {"grate", "glass", "grate", "brick"};
        line.sides[side].sector = sectors[side];
        line.sides[side].lower = HX_FLAGSTONE;
        line.sides[side].offset_m[0] = hx_random_between(seed, -HX_ONE, HX_ONE);
        line.sides[side].offset_m[1] = hx_random_between(seed, -HX_ONE, HX_ONE);
        if (has_middle && sectors[0] != HX_NO_SECTOR && sectors[1] != HX_NO_SECTOR) {
            line.sides[side].middle = (hx_material_id)hx_scene_find_material(
                made->scene, middles[hx_random_between(seed, 0, 3)]);
            line.sides[side].middle_height_m = hx_random_between(seed, 0, 3) * HX_ONE / 2;
        }
    }
    made->lines[made->line_count++] = line;
}

static inline void quilt_lay_out(quilt *made, uint32_t *seed, quilt_style style)
{
    for (int32_t i = 0; i < (QUILT_SIDE + 1) * (QUILT_SIDE + 1); i++) {
        const int32_t place[2] = {i / (QUILT_SIDE + 1), i % (QUILT_SIDE + 1)};
        for (int axis = 0; axis < 2; axis++) {
            made->corners[place[0]][place[1]][axis] =
                style.corner_m + place[axis] * QUILT_CELL_M * HX_ONE +
                style.crooked * hx_random_between(seed, -700, 700) * 64;
        }
    }
    for (int32_t i = 0, owner = 0; i < 2 * QUILT_SIDE * QUILT_SIDE; i++) {
        owner = hx_random_between(seed, 0, 1)
                    ? owner
                    : hx_random_between(seed, HX_NO_SECTOR, QUILT_SECTORS - 1);
        made->owners[i / 2 / QUILT_SIDE][i / 2 % QUILT_SIDE][i % 2] = owner;
    }
    for (int32_t i = 0; i < QUILT_SECTORS; i++) {
        made->sectors[i] = hx_sector_defaults();
        made->sectors[i].floor_m = hx_random_between(seed, -6, 2) * HX_ONE / 4;
        made->sectors[i].ceiling_m = hx_random_between(seed, 8, 20) * HX_ONE / 4;
        made->sectors[i].sky = style.furnished && hx_random_between(seed, 0, 2) == 0;
    }
}

static inline void quilt_create(quilt *made, uint32_t *seed, quilt_style style)
{
    made->line_count = 0;
    assert_done(hx_scene_create(NULL, &made->scene, NULL));
    quilt_lay_out(made, seed, style);
    for (int32_t i = 0; i < (QUILT_SIDE + 1) * (QUILT_SIDE + 1); i++) {
        const int32_t x = i / (QUILT_SIDE + 1), y = i % (QUILT_SIDE + 1);
        /* East, north-east and north, with the sectors on the right and on the left. */
        const int32_t edges[3][4] = {
            {x + 1, y, quilt_owner(made, x, y - 1, 1), quilt_owner(made, x, y, 0)},
            {x + 1, y + 1, quilt_owner(made, x, y, 0), quilt_owner(made, x, y, 1)},
            {x, y + 1, quilt_owner(made, x, y, 1), quilt_owner(made, x - 1, y, 0)}};
        for (const int32_t(*edge)[4] = edges; edge < edges + 3; edge++) {
            if ((*edge)[0] <= QUILT_SIDE && (*edge)[1] <= QUILT_SIDE) {
                const hx_fixed *const ends[2] = {made->corners[x][y],
                                                 made->corners[(*edge)[0]][(*edge)[1]]};
                quilt_stitch(made, seed, ends, &(*edge)[2], style.furnished);
            }
        }
    }
    hx_error err;
    const hx_sector_plan plan = {made->sectors, made->lines, QUILT_SECTORS, made->line_count};
    assert_ok(hx_scene_set_sectors(made->scene, &plan, &err), err);
    hx_thing door = hx_thing_defaults(HX_THING_DOOR);
    if (style.furnished && hx_scene_sector_middle(made->scene, 0, &door.at)) {
        assert_done(hx_scene_add_thing(made->scene, &door, NULL));
    }
    assert_ok(hx_scene_finish(made->scene, &err), err);
}

/* From anywhere open, or else from a corner or the middle of an edge. */
static inline hx_shot quilt_shot(const quilt *made, uint32_t *seed, bool on_a_line)
{
    hx_shot shot = hx_shot_defaults();
    shot.pose = random_gaze(seed);
    do {
        const int32_t triangle = hx_random_between(seed, 0, 2 * QUILT_SIDE * QUILT_SIDE - 1);
        const hx_fixed first = on_a_line ? hx_random_between(seed, 0, 1) * HX_ONE / 2
                                         : hx_random_between(seed, 99, HX_ONE - 99);
        const hx_fixed second = on_a_line ? 0 : hx_random_between(seed, 99, HX_ONE - 99);
        const int32_t start = hx_random_between(seed, 0, 2);
        for (int axis = 0; axis < 2; axis++) {
            shot.pose.at.axis[axis] =
                hx_lerp(hx_lerp(quilt_corner(made, triangle, start)[axis],
                                quilt_corner(made, triangle, start + 1)[axis], first),
                        quilt_corner(made, triangle, start + 2)[axis], second);
        }
    } while (hx_scene_sector_at(made->scene, shot.pose.at.x, shot.pose.at.y) <= 0);
    return shot;
}

#endif

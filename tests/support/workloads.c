#include "tests/support/workloads.h"

#include "render/base/box.h"
#include "render/base/hash.h"
#include "tests/support/test.h"

enum { WALK_SPEED = 3, ROOM_PITCH = 19, ROOMS = 5, STOREY = 12 };

typedef struct builder {
    hx_scene *scene;
    uint32_t random;
    hx_error err;
} builder;

static int32_t roll(builder *build, int32_t low, int32_t high)
{
    return hx_random_between(&build->random, low, high);
}

/* Rolls one axis at a time: C leaves the order of an initializer's expressions to the compiler. */
static hx_ivec3 roll_voxel(builder *build, hx_box box)
{
    hx_ivec3 voxel;
    for (int axis = 0; axis < 3; axis++) {
        voxel.axis[axis] = roll(build, box.from.axis[axis], box.to.axis[axis] - 1);
    }
    return voxel;
}

static hx_box box_at(hx_ivec3 base, int32_t x, int32_t y, int32_t z, hx_ivec3 size)
{
    const hx_ivec3 from = {{base.x + x, base.y + y, base.z + z}};
    return (hx_box){from, {{from.x + size.x, from.y + size.y, from.z + size.z}}};
}

#define SIZE(x, y, z) ((hx_ivec3){{x, y, z}})

static hx_box bounds_of(const builder *build)
{
    return hx_scene_world_shape(build->scene)->bounds;
}

/* The middle of a voxel's underside, in metres. */
static hx_vec3 foot_of(const builder *build, hx_ivec3 voxel)
{
    const hx_fixed unit_m = hx_scene_world_shape(build->scene)->unit_m;
    return (hx_vec3){
        {voxel.x * unit_m + unit_m / 2, voxel.y * unit_m + unit_m / 2, voxel.z * unit_m}};
}

static void begin(builder *build, hx_stratum stratum, hx_ivec3 size, hx_fixed unit_m)
{
    hx_settings settings = hx_settings_defaults();
    settings.stratum = stratum;
    const hx_world_shape shape = {
        HX_WORLD_VOXELS, {.to = size}, unit_m, stratum == HX_SURFACE ? HX_AIR : HX_STONE};
    assert_ok(hx_scene_create(NULL, &build->scene, &build->err), build->err);
    assert_ok(hx_scene_set_settings(build->scene, &settings, &build->err), build->err);
    assert_ok(hx_scene_shape_world(build->scene, &shape, &build->err), build->err);
}

static void fill(builder *build, hx_box box, const char *material)
{
    const int32_t id = hx_scene_find_material(build->scene, material);
    assert_true(id >= 0);
    box = hx_box_intersect(box, bounds_of(build));
    if (!hx_box_is_empty(box)) {
        assert_ok(hx_scene_fill(build->scene, box, (hx_material_id)id, &build->err), build->err);
    }
}

static void fill_ball(builder *build, hx_ivec3 centre, int32_t radius, const char *material)
{
    for (int32_t z = -radius; z <= radius; z++) {
        for (int32_t y = -radius; y <= radius; y++) {
            const int32_t squared = radius * radius - y * y - z * z;
            if (squared >= 0) {
                const int32_t half = (int32_t)hx_sqrt((uint64_t)squared);
                fill(build, box_at(centre, -half, y, z, SIZE(2 * half + 1, 1, 1)), material);
            }
        }
    }
}

/* ---- Indoors ---- */

static void add_thing(builder *build, hx_thing_kind kind, hx_box area)
{
    hx_thing thing = hx_thing_defaults(kind);
    thing.at = foot_of(build, roll_voxel(build, area));
    if (kind == HX_THING_ACTOR) {
        thing.species = hx_scene_find_species(build->scene, "cable-rat");
    }
    assert_ok(hx_scene_add_thing(build->scene, &thing, &build->err), build->err);
}

/* `corner` is the south-west corner of the room's walls, at the level of its floor. */
static void build_room(builder *build, hx_ivec3 corner)
{
    const int32_t height = roll(build, 7, 10);
    fill(build, box_at(corner, 2, 2, 0, SIZE(16, 16, 1)), "flagstone");
    fill(build, box_at(corner, 2, 2, 1, SIZE(16, 16, height)), "air");
    if (corner.x < (ROOMS - 1) * ROOM_PITCH) {
        fill(build, box_at(corner, 18, 8, 1, SIZE(3, 4, 6)), "air");
    }
    if (corner.y < (ROOMS - 1) * ROOM_PITCH) {
        fill(build, box_at(corner, 8, 18, 1, SIZE(4, 3, 6)), "air");
    }
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        const int32_t east = quarter % 2;
        const int32_t north = quarter / 2;
        fill(build, box_at(corner, 5 + 9 * east, 5 + 9 * north, 1, SIZE(1, 1, height)), "brick");
        const hx_ivec3 crate =
            roll_voxel(build, box_at(corner, 2 + 10 * east, 2 + 10 * north, 1, SIZE(5, 5, 1)));
        const int32_t side = roll(build, 0, 2);
        fill(build, box_at(crate, 0, 0, 0, SIZE(side, side, side)), "wood");
    }
    add_thing(build, HX_THING_LIGHT, box_at(corner, 7, 3, 5, SIZE(6, 14, 1)));
    add_thing(build, HX_THING_ACTOR, box_at(corner, 8, 3, 1, SIZE(4, 14, 1)));
    add_thing(build, HX_THING_LOOT, box_at(corner, 3, 8, 1, SIZE(14, 4, 1)));
}

static void flood_room(builder *build, hx_ivec3 corner)
{
    fill(build, box_at(corner, 6, 2, 1, SIZE(8, 5, 1)), "water");
    fill(build, box_at(corner, 2, 12, 1, SIZE(16, 1, 6)), "glass");
    fill(build, box_at(corner, 2, 7, 1, SIZE(16, 1, 6)), "grate");
    fill_ball(build, roll_voxel(build, box_at(corner, 6, 6, 4, SIZE(8, 8, 1))), 3, "gas");
}

static void build_dungeon(builder *build, bool flooded)
{
    begin(build, HX_SHALLOWS, SIZE(96, 96, 2 * STOREY), HX_ONE / 2);
    fill(build, bounds_of(build), "stone");
    const hx_box rooms = {.to = {{ROOMS, ROOMS, 2}}};
    hx_ivec3 room = rooms.from;
    do {
        const hx_ivec3 corner = {{room.x * ROOM_PITCH, room.y * ROOM_PITCH, room.z * STOREY}};
        build_room(build, corner);
        if (flooded) {
            flood_room(build, corner);
        }
    } while (hx_box_next(rooms, &room));
}

/* ---- Outdoors ---- */

/* A place on the bottom of the world, well clear of the walk. */
static hx_ivec3 roll_site(builder *build)
{
    const hx_ivec3 size = bounds_of(build).to;
    hx_ivec3 site;
    do {
        site = roll_voxel(build, (hx_box){.to = {{size.x, size.y, 1}}});
    } while (hx_abs(site.x - size.x / 2) < 20 && hx_abs(site.y - size.y / 2) < 14);
    return site;
}

/* Three octaves of value noise, each half as wide and half as high as the last. */
static int32_t ground_height(int32_t x, int32_t y, uint32_t seed)
{
    hx_fixed height = 2 * HX_ONE;
    for (int32_t period = 64; period >= 16; period /= 2) {
        hx_fixed corners[4];
        for (int32_t i = 0; i < 4; i++) {
            const int32_t octave = (int32_t)(seed % 65536) * 128 + period;
            corners[i] = (hx_fixed)(hx_mix3(x / period + i % 2, y / period + i / 2, octave) >> 16);
        }
        const hx_fixed east = x % period * HX_ONE / period;
        height += hx_lerp(hx_lerp(corners[0], corners[1], east),
                          hx_lerp(corners[2], corners[3], east), y % period * HX_ONE / period) *
                  (period * 3 / 8);
    }
    return height / HX_ONE;
}

static void build_terrain(builder *build)
{
    const uint32_t seed = build->random;
    begin(build, HX_SURFACE, SIZE(256, 256, 64), HX_ONE);
    const hx_box columns = {.to = {{256, 256, 1}}};
    hx_ivec3 column = columns.from;
    do {
        const int32_t height = ground_height(column.x, column.y, seed);
        fill(build, box_at(column, 0, 0, 0, SIZE(1, 1, height - 1)), "stone");
        fill(build, box_at(column, 0, 0, height - 1, SIZE(1, 1, 1)), "grass");
    } while (hx_box_next(columns, &column));
    for (int tree = 0; tree < 200; tree++) {
        hx_ivec3 root = roll_site(build);
        root.z = ground_height(root.x, root.y, seed);
        const hx_box trunk = box_at(root, 0, 0, 0, SIZE(1, 1, roll(build, 5, 8)));
        fill(build, trunk, "wood");
        fill_ball(build, SIZE(root.x, root.y, trunk.to.z), roll(build, 2, 3), "leaves");
    }
}

static void build_sparse(builder *build)
{
    begin(build, HX_SURFACE, SIZE(512, 512, 128), HX_ONE);
    fill(build, (hx_box){.to = {{512, 512, 1}}}, "grass");
    for (int i = 0; i < 150; i++) {
        const hx_ivec3 size = roll_voxel(build, (hx_box){{{3, 3, 10}}, {{11, 11, 100}}});
        fill(build, box_at(roll_site(build), 0, 0, 1, size), "brick");
        const hx_ivec3 centre = roll_voxel(build, (hx_box){{{0, 0, 20}}, {{512, 512, 120}}});
        fill_ball(build, centre, roll(build, 3, 8), "metal");
    }
    for (int i = 0; i < 3000; i++) {
        const hx_ivec3 voxel = roll_voxel(build, (hx_box){{{0, 0, 4}}, {{512, 512, 128}}});
        fill(build, hx_box_of_voxel(voxel), "stone");
    }
}

/* ---- Standing and walking ---- */

/* Raises `feet` to the next place with ground below and room for a body. False if there is none. */
static bool rise_to_ground(const builder *build, hx_ivec3 *feet)
{
    size_t count = 0;
    const hx_material *materials = hx_scene_materials(build->scene, &count);
    const int32_t body =
        hx_scene_settings(build->scene)->height_m / hx_scene_world_shape(build->scene)->unit_m + 1;
    int32_t ground = INT32_MAX; /* the top of the last solid voxel passed */
    for (hx_ivec3 at = *feet; at.z < bounds_of(build).to.z + body; at.z++) {
        if ((materials[hx_scene_voxel(build->scene, at)].blocks & HX_BLOCKS_BODIES) != 0) {
            ground = at.z + 1;
        } else if (at.z + 1 - body >= ground) {
            feet->z = ground;
            return true;
        }
    }
    return false;
}

static hx_pose roll_pose(builder *build, int32_t storeys)
{
    hx_box floors = bounds_of(build);
    floors.to.z = floors.from.z + 1;
    hx_ivec3 feet;
    do {
        feet = roll_voxel(build, floors);
        feet.z += STOREY * roll(build, 0, storeys - 1);
    } while (!rise_to_ground(build, &feet));
    hx_pose pose = {.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH, .at = foot_of(build, feet)};
    pose.yaw = (hx_angle)roll(build, INT32_MIN, INT32_MAX);
    pose.pitch = hx_angle_from_degrees(roll(build, -20 * HX_ONE, 20 * HX_ONE));
    return pose;
}

/* A key for each metre, so that the walk follows the ground. */
static hx_path *plan_walk(builder *build)
{
    enum { METRES = WALK_SPEED * WORKLOAD_WALK_SECONDS };
    const hx_box bounds = bounds_of(build);
    const int32_t voxels_a_metre = HX_ONE / hx_scene_world_shape(build->scene)->unit_m;
    hx_path *path = NULL;
    assert_ok(hx_path_create(NULL, &path, &build->err), build->err);
    for (int32_t metre = 0; metre <= METRES; metre++) {
        hx_ivec3 feet = {{(bounds.from.x + bounds.to.x) / 2 + (metre - METRES / 2) * voxels_a_metre,
                          (bounds.from.y + bounds.to.y) / 2, bounds.from.z}};
        (void)rise_to_ground(build, &feet); /* over a gap, it walks on the bottom of the world */
        const hx_fixed glance = 20 * hx_sin(UINT32_MAX / METRES * (hx_angle)metre);
        const hx_pose pose = {.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH,
                              .at = foot_of(build, feet),
                              .yaw = hx_angle_from_degrees(90 * HX_ONE + glance)};
        const hx_micros time = (hx_micros)metre * HX_SECOND / WALK_SPEED;
        assert_ok(hx_path_add_key(path, time, pose, (hx_source){0}, &build->err), build->err);
    }
    return path;
}

static workload explore(builder *build, const char *name, int32_t storeys)
{
    assert_true(hx_scene_census(build->scene).solid_voxels > 0);
    workload load = {.name = name, .scene = build->scene, .walk = plan_walk(build)};
    for (int i = 0; i < WORKLOAD_POSES; i++) {
        load.poses[i] = roll_pose(build, storeys);
    }
    return load;
}

workload workload_create(workload_kind kind, uint32_t seed)
{
    static const char *const names[] = {"dungeon", "terrain", "sparse", "cistern"};
    builder build = {.random = seed};
    const bool indoors = kind == WORKLOAD_DUNGEON || kind == WORKLOAD_CISTERN;
    if (indoors) {
        build_dungeon(&build, kind == WORKLOAD_CISTERN);
    } else if (kind == WORKLOAD_TERRAIN) {
        build_terrain(&build);
    } else {
        build_sparse(&build);
    }
    assert_ok(hx_scene_finish(build.scene, &build.err), build.err);
    return explore(&build, names[kind], indoors ? 2 : 1);
}

workload workload_from_scene(const char *name, hx_scene *scene, uint32_t seed)
{
    builder build = {.scene = scene, .random = seed};
    return explore(&build, name, 1);
}

void workload_destroy(workload *load)
{
    hx_scene_destroy(load->scene);
    hx_path_destroy(load->walk);
}

static hx_shot shot_from(hx_pose pose, hx_time time)
{
    hx_shot shot = hx_shot_defaults();
    shot.pose = pose;
    shot.time = time;
    shot.fov = hx_angle_from_degrees(HX_MAX_FOV_DEGREES * HX_ONE);
    return shot;
}

hx_shot workload_pose_shot(const workload *load, int32_t pose)
{
    return shot_from(load->poses[pose], (hx_time){0, 1});
}

hx_shot workload_walk_shot(const workload *load, int32_t frame)
{
    const hx_time time = {frame, 60};
    return shot_from(hx_path_pose(load->walk, (hx_pose){0}, time), time);
}

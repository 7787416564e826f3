#include "render/level/audit/remedy.h"

#include "render/color/srgb.h"
#include "render/level/audit/glance.h"

#define LIGHT_RISE_M HX_FIXED(2.0)
#define NEAREST_THREAT_M HX_FIXED(2.0)

enum {
    CUBE_SIDE = 6,
    CUBE_COLORS = CUBE_SIDE * CUBE_SIDE * CUBE_SIDE,
    MOST_COLORS_TRIED = 40,
    FARTHEST_MOVE_M = 4,
    MOST_MOVES_TRIED = 4,
};

typedef struct trial {
    hx_auditor *auditor;
    hx_level level;
    hx_fault *fault;
    hx_presence subject;
    const hx_entrance *entrances; /* the room's */
    size_t entrance_count;
    hx_error *err;
} trial;

static bool is_mended(const trial *work)
{
    return work->fault->fix.kind != HX_FIX_NONE;
}

static hx_status passes_everywhere(const trial *work, const hx_scene *scene, bool *passes)
{
    hx_reading reading;
    hx_glances glances = {scene,    work->fault->entrance,     &work->subject.thing, 1,
                          &reading, .time = work->fault->since};
    HX_TRY(hx_glance(work->auditor, &glances, work->err));
    *passes = reading.cause == HX_READS;
    for (size_t i = 0; i < work->entrance_count && *passes; i++) {
        glances.entrance = &work->entrances[i];
        if (glances.entrance != work->fault->entrance) {
            HX_TRY(hx_glance(work->auditor, &glances, work->err));
            *passes = work->fault->is_error ? !hx_cause_is_error(reading.cause)
                                            : reading.cause == HX_READS;
        }
    }
    return HX_OK;
}

static hx_status try_fix(const trial *work, hx_fix fix)
{
    hx_scene *mended = NULL;
    bool passes = false;
    fix.since = work->fault->since;
    HX_TRY(hx_mend(work->level.scene, work->fault->subject, &fix, &mended, work->err));
    const hx_status status = passes_everywhere(work, mended, &passes);
    hx_scene_destroy(mended);
    if (passes) {
        work->fault->fix = fix;
    }
    return status;
}

static hx_space space_of(const hx_scene *scene)
{
    return (hx_space){&scene->world, scene->materials.items};
}

/* As high as a torch hangs, and to one side, so that its flame does not cover the subject. */
static hx_vec3 place_for_light(const trial *work)
{
    const hx_scene *scene = work->level.scene;
    const hx_space space = space_of(scene);
    const hx_vec3 feet = work->subject.at;
    const hx_bulk bulk = hx_bulk_of(scene, work->subject.state, hx_scene_in_voxels(scene, feet));
    const hx_vec3 heart = hx_bulk_heart(scene, &bulk);
    const hx_vec3 away = hx_vec3_subtract(feet, work->fault->entrance->inside.at);
    const int across = hx_abs(away.x) > hx_abs(away.y);
    hx_vec3 at = feet;
    for (int32_t tried = 0; tried < 9; tried++) {
        at = (hx_vec3){{hx_tidy_length(feet.x), hx_tidy_length(feet.y),
                        hx_tidy_length(feet.z + (LIGHT_RISE_M >> tried / 3))}};
        at.axis[across] += ((tried + 2) % 3 - 1) * HX_ONE;
        const hx_vec3 point = hx_scene_in_voxels(scene, at);
        if (hx_space_connects(&space, heart, point, HX_BLOCKS_LIGHT) &&
            !hx_space_blocks(&space, hx_vec3_floor(point), HX_BLOCKS_LIGHT)) {
            break;
        }
    }
    return at;
}

static hx_status try_lights(const trial *work)
{
    static const int32_t levels[] = {5, 7, 9, 12, 16, 20};
    const hx_vec3 at = place_for_light(work);
    const bool has_room = work->level.scene->things.count < HX_MAX_THINGS;
    for (size_t i = 0; i < HX_COUNT(levels) && has_room && !is_mended(work); i++) {
        HX_TRY(try_fix(work, (hx_fix){HX_FIX_LIGHT, at, .level = levels[i]}));
    }
    return HX_OK;
}

/* These stay as they are in 256 colours. */
static hx_rgb cube_color(int32_t index)
{
    static const int32_t steps[CUBE_SIDE] = {0, 95, 135, 175, 215, 255};
    return hx_rgb_pack(steps[index / CUBE_SIDE / CUBE_SIDE], steps[index / CUBE_SIDE % CUBE_SIDE],
                       steps[index % CUBE_SIDE]);
}

static hx_status try_colors(const trial *work)
{
    const int32_t species = work->fault->subject.species;
    const hx_oklab own = hx_oklab_of(
        hx_linear_from_rgb(species >= 0 ? work->level.scene->species.items[species].color
                                        : work->subject.state->color));
    hx_fixed distances[CUBE_COLORS];
    for (int32_t i = 0; i < CUBE_COLORS; i++) {
        distances[i] = hx_oklab_distance(own, hx_oklab_of(hx_linear_from_rgb(cube_color(i))));
    }
    for (int32_t tried = 0; tried < MOST_COLORS_TRIED && !is_mended(work); tried++) {
        int32_t nearest = 0;
        for (int32_t i = 1; i < CUBE_COLORS; i++) {
            nearest = distances[i] < distances[nearest] ? i : nearest;
        }
        distances[nearest] = INT32_MAX;
        HX_TRY(try_fix(work, (hx_fix){HX_FIX_COLOR, .color = cube_color(nearest)}));
    }
    return HX_OK;
}

/* Spares the frames for a place that is off the room's floor, or that an entrance cannot see.
 * A threat in the face of whoever comes in would be seen, but is no fix. */
static bool is_promising(const trial *work, hx_vec3 at)
{
    const hx_scene *scene = work->level.scene;
    const hx_space space = space_of(scene);
    const hx_vec3 feet = hx_scene_in_voxels(scene, at);
    const hx_bulk bulk = hx_bulk_of(scene, work->subject.state, feet);
    const hx_vec3 heart = hx_bulk_heart(scene, &bulk);
    const bool is_threat = hx_role_of(scene, work->subject.state) == HX_ROLE_THREAT;
    const int32_t sector = hx_scene_sector_at(scene, at.x, at.y);
    if (sector != HX_NO_SECTOR ? hx_scene_sectors(scene).sectors[sector].floor_m != at.z
                               : !hx_space_can_stand(&space, hx_vec3_floor(feet), 1)) {
        return false;
    }
    for (size_t i = 0; i < work->entrance_count; i++) {
        const hx_pose pose = work->entrances[i].inside;
        const hx_vec3 eye = hx_vec3_add(pose.at, (hx_vec3){{0, 0, scene->settings.eye_m}});
        const bool matters = !work->fault->is_error || &work->entrances[i] == work->fault->entrance;
        const hx_vec3 offset = hx_vec3_subtract(at, pose.at);
        if (is_threat && hx_vec3_length(offset) < NEAREST_THREAT_M) {
            return false;
        }
        if (matters &&
            (hx_vec3_dot(offset, hx_basis_facing(pose.yaw, 0).forward) < 0 ||
             hx_vec3_length(offset) < HX_ONE ||
             !hx_space_connects(&space, hx_scene_in_voxels(scene, eye), heart, HX_BLOCKS_SIGHT))) {
            return false;
        }
    }
    return hx_rooms_room_at(work->level.rooms, at) == work->fault->entrance->room;
}

static hx_status try_moves(const trial *work)
{
    const int32_t side = 2 * FARTHEST_MOVE_M + 1;
    const hx_vec3 feet = work->subject.at;
    /* What is out of reach was put there on purpose, and an exit in Doom is a line. */
    if (work->fault->from_afar ||
        (hx_plays_like_doom(work->level.scene) && work->subject.state->kind == HX_THING_EXIT)) {
        return HX_OK;
    }
    int32_t tried = 0;
    for (int32_t square = 1; square <= FARTHEST_MOVE_M * FARTHEST_MOVE_M; square++) {
        for (int32_t i = 0; i < side * side && tried < MOST_MOVES_TRIED && !is_mended(work); i++) {
            const int32_t east = i % side - FARTHEST_MOVE_M, north = i / side - FARTHEST_MOVE_M;
            if (east * east + north * north != square) {
                continue;
            }
            const hx_vec3 at = {{hx_tidy_length(feet.x + east * HX_ONE),
                                 hx_tidy_length(feet.y + north * HX_ONE), feet.z}};
            if (is_promising(work, at)) {
                tried++;
                HX_TRY(try_fix(work, (hx_fix){HX_FIX_MOVE, .at = at}));
            }
        }
    }
    return HX_OK;
}

static trial trial_of(hx_auditor *auditor, hx_level level, hx_fault *fault, hx_error *err)
{
    size_t count = 0;
    const hx_room *room = &hx_rooms_list(level.rooms, &count)[fault->entrance->room];
    return (trial){auditor,
                   level,
                   fault,
                   hx_scene_presence(level.scene, (size_t)fault->subject.thing, fault->since),
                   hx_rooms_entrances(level.rooms, &count) + room->first_entrance,
                   room->entrance_count,
                   err};
}

static hx_status try_on_all(hx_auditor *auditor, hx_level level, hx_fault *faults, size_t count,
                            hx_fix fix, hx_error *err)
{
    hx_scene *mended = NULL;
    HX_TRY(hx_mend(level.scene, HX_NOBODY, &fix, &mended, err));
    hx_status status = HX_OK;
    bool passes = true;
    for (size_t i = 0; i < count && passes && status == HX_OK; i++) {
        const trial work = trial_of(auditor, level, &faults[i], err);
        status = passes_everywhere(&work, mended, &passes);
    }
    hx_scene_destroy(mended);
    for (size_t i = 0; i < count && passes; i++) {
        faults[i].fix = fix;
    }
    return status;
}

hx_status hx_find_sector_light(hx_auditor *auditor, hx_level level, hx_fault *faults, size_t count,
                               hx_error *err)
{
    const int32_t sector = faults->sector;
    const int32_t stored = hx_doom_light_of(hx_scene_sectors(level.scene).sectors[sector].light);
    for (int32_t steps = (stored + 1) / HX_DOOM_LIGHT_STEP + 1;
         steps <= HX_DOOM_LIGHT_STEPS && faults->fix.kind == HX_FIX_NONE; steps++) {
        HX_TRY(try_on_all(auditor, level, faults, count, hx_sector_light_fix(sector, steps), err));
    }
    return HX_OK;
}

hx_status hx_find_remedy(hx_auditor *auditor, hx_level level, hx_fault *fault, hx_error *err)
{
    const trial work = trial_of(auditor, level, fault, err);
    /* A mapper has no lights to place, and cannot paint a monster. */
    if (hx_plays_like_doom(level.scene)) {
        return try_moves(&work);
    }
    /* Light does more for a room than paint does, and the other palettes ignore a thing's colour.
     */
    const bool is_dark = fault->cause != HX_TOO_SMALL && fault->light_level < HX_AMPLE_LEVEL;
    if (fault->is_error && is_dark) {
        HX_TRY(try_lights(&work));
    }
    if (fault->cause >= HX_DIM && fault->style.palette == HX_PALETTE_DEFAULT) {
        HX_TRY(try_colors(&work));
    }
    if (fault->cause == HX_LOST && !is_dark) {
        HX_TRY(try_lights(&work));
    }
    return try_moves(&work);
}

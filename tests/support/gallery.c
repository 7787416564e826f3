#include "tests/support/gallery.h"

#include <stdio.h>
#include <string.h>

#include "tests/support/test.h"

#include "formats/read.h"
#include "formats/write.h"
#include "render/query/space.h"
#include "render/scene/scene.h"

enum { FPS = 60, WALK_SPEED = 3, LONGEST_WALK_M = 12 };

const char *const gallery_names[] = {"crypt", "ambush",   "grotto",  "field",
                                     "shaft", "bestiary", "rotunda", NULL};

/* It lasts until the next call. */
static hx_file read_shipped(const char *name, const char *ending)
{
    static char path[64];
    static uint8_t bytes[1 << 16];
    (void)snprintf(path, sizeof path, "scenes/%s.%s", name, ending);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_in_range(size, 1, sizeof bytes - 1);
    assert_int_equal(fclose(file), 0);
    return (hx_file){path, {bytes, size}};
}

hx_scene *gallery_scene(const char *name)
{
    const hx_file file = read_shipped(name, "snap");
    hx_scene *scene = NULL;
    hx_error err;
    assert_ok(hx_read_scene(&file, NULL, &scene, &err), err);
    return scene;
}

hx_path *gallery_path(const char *name)
{
    const hx_file file = read_shipped(name, "path");
    hx_path *path = NULL;
    hx_error err;
    assert_ok(hx_read_path(&file, &path, &err), err);
    return path;
}

static motion measure(const hx_scene *scene, const hx_path *path, hx_micros from)
{
    const hx_renderer_config config = hx_renderer_defaults();
    const hx_style style = hx_style_defaults();
    const int32_t cells = config.columns * config.rows;
    hx_renderer *renderer = NULL;
    hx_frame *frames[2] = {NULL, NULL};
    hx_ansi *ansi = NULL;
    hx_error err;
    assert_ok(hx_renderer_create(&config, &renderer, &err), err);
    assert_ok(hx_frame_create(NULL, config.columns, config.rows, &frames[0], &err), err);
    assert_ok(hx_frame_create(NULL, config.columns, config.rows, &frames[1], &err), err);
    assert_ok(hx_ansi_create(config.columns, config.rows, &ansi, &err), err);
    const int64_t first = from * FPS / HX_SECOND;
    const int64_t last = hx_path_duration(path) * FPS / HX_SECOND;
    assert_true(last > first);
    motion sum = {0};
    for (int64_t number = first; number <= last; number++) {
        hx_shot shot = hx_shot_defaults();
        shot.time = (hx_time){number, FPS};
        shot.pose = hx_path_pose(path, hx_scene_pose(scene, shot.time), shot.time);
        assert_ok(hx_renderer_draw(renderer, scene, &shot, &style, frames[number % 2], &err), err);
        const size_t size = hx_ansi_next(ansi, frames[number % 2]).size;
        for (int32_t i = 0; i < cells && number > first; i++) {
            sum.changed_share +=
                memcmp(&frames[0]->cells[i], &frames[1]->cells[i], sizeof(hx_cell)) != 0;
        }
        sum.bytes += number > first ? (double)size : 0;
    }
    hx_ansi_destroy(ansi);
    hx_frame_destroy(frames[0]);
    hx_frame_destroy(frames[1]);
    hx_renderer_destroy(renderer);
    const double count = (double)(last - first);
    return (motion){sum.changed_share / cells / count, sum.bytes / count};
}

motion motion_along(const hx_scene *scene, const hx_path *path)
{
    return measure(scene, path, 0);
}

/* It starts once the scene's own events, such as a flash, are over. */
static motion motion_between(const hx_scene *scene, hx_pose from, hx_pose to, hx_micros length)
{
    const hx_micros start = hx_scene_census(scene).last_change + 5 * HX_SECOND;
    hx_path *path = NULL;
    hx_error err;
    assert_ok(hx_path_create(NULL, &path, &err), err);
    assert_ok(hx_path_add_key(path, start, from, (hx_source){0}, &err), err);
    assert_ok(hx_path_add_key(path, start + length, to, (hx_source){0}, &err), err);
    const motion result = measure(scene, path, start);
    hx_path_destroy(path);
    return result;
}

motion motion_walking(const hx_scene *scene, hx_pose start)
{
    const hx_space space = {&scene->world, scene->materials.items};
    const hx_vec3 ahead = {{hx_sin(start.yaw), hx_cos(start.yaw), 0}};
    const hx_vec3 eye = hx_vec3_add(start.at, (hx_vec3){.z = scene->settings.eye_m});
    const hx_fixed margin = HX_FIXED(1.5);
    const hx_fixed clear = hx_space_clearance(
        &space, (hx_ray){hx_scene_in_voxels(scene, eye), ahead},
        hx_scene_length_in_voxels(scene, LONGEST_WALK_M * HX_ONE + margin), HX_BLOCKS_SIGHT);
    const hx_fixed metres = hx_mul(clear, scene->shape.unit_m) - margin;
    hx_pose end = start;
    end.at = hx_vec3_add(start.at, hx_vec3_scale(ahead, metres));
    return motion_between(scene, start, end, (hx_micros)metres * HX_SECOND / (WALK_SPEED * HX_ONE));
}

motion motion_standing(const hx_scene *scene, hx_pose pose)
{
    return motion_between(scene, pose, pose, 2 * HX_SECOND);
}

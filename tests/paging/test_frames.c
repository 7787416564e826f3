/* A paged world draws as the whole one does, or fails. */
#include <pthread.h>
#include <string.h>

#include "formats/read.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/level.h"
#include "tests/paging/fixture.h"
#include "tests/support/allocator.h"

enum { COLUMNS = 32, ROWS = 10, SOME_BLOCKS = 48, ALL_BLOCKS = 4096 };

static const landscape lands[] = {{.side = 256, .height = 64, .seed = 1},
                                  {250, 70, .seed = 2, .glows = true, .is_lit = true}};
static hx_buffer files[HX_COUNT(lands)];

static hx_status try_to_open(size_t land, size_t blocks, const hx_allocator *allocator,
                             hx_scene **scene, hx_error *err)
{
    const hx_import_options options = {.memory = blocks * HX_BLOCK_MEMORY, .allocator = allocator};
    return hx_read_scene_with(&(hx_file){"land.snapb", hx_buffer_bytes(&files[land])}, &options,
                              NULL, scene, err);
}

static hx_scene *open_land(size_t land, size_t blocks)
{
    hx_error err;
    hx_scene *scene = NULL;
    assert_ok(try_to_open(land, blocks, NULL, &scene, &err), err);
    assert_int_equal(hx_scene_paging(scene).memory == 0, blocks == ALL_BLOCKS);
    return scene;
}

typedef struct easel {
    hx_renderer *renderer;
    hx_frame *frame;
} easel;

static easel make_easel(int32_t threads)
{
    const hx_renderer_config config = {.columns = COLUMNS, .rows = ROWS, .threads = threads};
    easel made;
    assert_int_equal(hx_renderer_create(&config, &made.renderer, NULL), HX_OK);
    assert_int_equal(hx_frame_create(NULL, COLUMNS, ROWS, &made.frame, NULL), HX_OK);
    return made;
}

static void release_easel(easel used)
{
    hx_renderer_destroy(used.renderer);
    hx_frame_destroy(used.frame);
}

static hx_status try_to_draw(easel on, const hx_scene *scene, hx_shot shot, hx_error *err)
{
    const hx_style style = hx_style_defaults();
    return hx_renderer_draw(on.renderer, scene, &shot, &style, on.frame, err);
}

static uint64_t draw(easel on, const hx_scene *scene, hx_shot shot)
{
    hx_error err;
    assert_ok(try_to_draw(on, scene, shot, &err), err);
    return hx_frame_hash(on.frame);
}

static hx_shot shot_over(const landscape *land, int32_t x, int32_t y, int32_t height)
{
    hx_shot shot = hx_shot_defaults();
    shot.quality = HX_QUALITY_LOW;
    shot.pose.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH | HX_POSE_CAMERA;
    shot.pose.at =
        (hx_vec3){{x * HX_ONE, y * HX_ONE, (landscape_surface(land, x, y) + height) * HX_ONE}};
    return shot;
}

/* Time goes to and fro, over the ticks. */
static hx_shot random_shot(const landscape *land, uint32_t *seed)
{
    const int32_t x = hx_random_between(seed, 0, land->side - 1);
    const int32_t y = hx_random_between(seed, 0, land->side - 1);
    hx_shot shot = shot_over(land, x, y, hx_random_between(seed, 0, 12));
    shot.pose.yaw = hx_mix(*seed);
    shot.pose.pitch = hx_angle_from_degrees(hx_random_between(seed, -40, 5) * HX_ONE);
    shot.pose.camera = (hx_camera)hx_random_between(seed, HX_CAMERA_FIRST, HX_CAMERA_TACTICAL);
    shot.time = (hx_time){hx_random_between(seed, 0, 5), 2};
    return shot;
}

static void any_view_is_that_of_the_whole_world(void **state)
{
    (void)state;
    for (size_t land = 0; land < HX_COUNT(lands); land++) {
        hx_scene *whole = open_land(land, ALL_BLOCKS), *paged = open_land(land, SOME_BLOCKS);
        const easel plain = make_easel(1), threaded = make_easel(3);
        uint32_t seed = 7;
        for (int i = 0; i < 30; i++) {
            const hx_shot shot = random_shot(&lands[land], &seed);
            assert_int_equal(draw(threaded, paged, shot), draw(plain, whole, shot));
        }
        const hx_paging paging = hx_scene_paging(paged);
        assert_true(paging.evicted > SOME_BLOCKS && paging.peak <= paging.memory);
        assert_int_equal(paging.blocks[HX_LAYER_LIGHT] > 0, lands[land].is_lit);
        assert_int_equal(hx_scene_census(paged).solid_voxels, hx_scene_census(whole).solid_voxels);
        release_easel(plain);
        release_easel(threaded);
        hx_scene_destroy(whole);
        hx_scene_destroy(paged);
    }
}

typedef struct painter {
    const hx_scene *scene;
    easel easel;
    uint32_t seed;
    uint64_t sum;
    hx_status status;
} painter;

static void *paint_many(void *context)
{
    painter *work = context;
    for (int i = 0; i < 10 && work->status == HX_OK; i++) {
        work->status =
            try_to_draw(work->easel, work->scene, random_shot(&lands[0], &work->seed), NULL);
        work->sum += hx_frame_hash(work->easel.frame);
    }
    return NULL;
}

static void renderers_share_a_world_while_they_evict_from_it(void **state)
{
    (void)state;
    hx_scene *whole = open_land(0, ALL_BLOCKS), *paged = open_land(0, SOME_BLOCKS);
    painter painters[3];
    pthread_t threads[HX_COUNT(painters)];
    for (uint32_t i = 0; i < HX_COUNT(painters); i++) {
        painters[i] = (painter){paged, make_easel(1), .seed = i};
        assert_int_equal(pthread_create(&threads[i], NULL, paint_many, &painters[i]), 0);
    }
    for (uint32_t i = 0; i < HX_COUNT(painters); i++) {
        pthread_join(threads[i], NULL);
        painter wanted = {whole, painters[i].easel, .seed = i};
        paint_many(&wanted);
        assert_int_equal(painters[i].status, HX_OK);
        assert_int_equal(painters[i].sum, wanted.sum);
        release_easel(painters[i].easel);
    }
    hx_scene_destroy(whole);
    hx_scene_destroy(paged);
}

static void edit(hx_scene **scene, const hx_change *change)
{
    hx_error err;
    hx_scene *next = NULL;
    assert_ok(hx_scene_derive(*scene, change->time, &next, &err), err);
    assert_ok(hx_scene_add_change(next, change, &err), err);
    assert_ok(hx_scene_finish(next, &err), err);
    hx_scene_destroy(*scene);
    *scene = next;
}

static void edits_outlast_eviction(void **state)
{
    (void)state;
    const landscape *land = &lands[1];
    hx_scene *whole = open_land(1, ALL_BLOCKS), *paged = open_land(1, SOME_BLOCKS);
    const easel plain = make_easel(1), other = make_easel(1);
    const hx_material_id lava = (hx_material_id)hx_scene_find_material(whole, "lava");
    for (int32_t i = 0; i < 6; i++) {
        const int32_t x = 32 + i % 2 * 180, y = 40 + 4 * i;
        const hx_change change =
            box_change((hx_micros)i * HX_SECOND, (hx_ivec3){{x, y, landscape_surface(land, x, y)}},
                       2, i % 3 == 0 ? lava : HX_AIR);
        hx_shot shot = shot_over(land, x, y - 10, 12);
        shot.pose.pitch = hx_angle_from_degrees(-45 * HX_ONE);
        shot.time = (hx_time){i, 1};
        const uint64_t before = draw(other, paged, shot);
        edit(&whole, &change);
        edit(&paged, &change);
        assert_int_equal(draw(other, paged, shot), draw(plain, whole, shot));
        assert_int_not_equal(hx_frame_hash(other.frame), before);
    }
    release_easel(plain);
    release_easel(other);
    hx_scene_destroy(whole);
    hx_scene_destroy(paged);
}

static void a_walker_goes_the_same_way(void **state)
{
    (void)state;
    hx_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        hx_error err;
        hx_scene *scene = open_land(0, i == 0 ? ALL_BLOCKS : 8);
        hx_walker *walker = NULL;
        assert_ok(hx_walker_create(scene, (hx_pose){0}, &walker, &err), err);
        const hx_vec3 start = hx_walker_last_step(walker)->pose.at;
        for (int step = 0; step < 60; step++) {
            const hx_intent intent = {.east_m = -HX_ONE, .north_m = HX_ONE / 3};
            assert_ok(hx_walker_step(walker, &intent, &err), err);
        }
        ends[i] = hx_walker_last_step(walker)->pose.at;
        assert_true(ends[i].x < start.x - HX_ONE);
        hx_walker_destroy(walker);
        hx_scene_destroy(scene);
    }
    assert_memory_equal(ends[0].axis, ends[1].axis, sizeof ends[0].axis);
}

static void most_blocks_of_a_flight_are_loaded_ahead_within_the_budget(void **state)
{
    (void)state;
    hx_scene *scene = open_land(0, 64);
    const easel on = make_easel(1);
    hx_paging start = {0}, last = {0};
    for (int32_t frame = 0; frame < 40; frame++) {
        hx_shot shot = shot_over(&lands[0], 128, 0, 0);
        shot.pose.at.y = 4 * frame * HX_ONE;
        shot.pose.at.z = 60 * HX_ONE;
        shot.pose.pitch = hx_angle_from_degrees(-20 * HX_ONE);
        (void)draw(on, scene, shot);
        const hx_paging now = hx_scene_paging(scene);
        assert_in_range(now.foreseen - last.foreseen, 0, HX_BLOCKS_AHEAD);
        start = frame == 1 ? now : start;
        last = now;
    }
    assert_true(last.foreseen > 2 * (last.awaited - start.awaited));
    release_easel(on);
    hx_scene_destroy(scene);
}

static void one_lamp_does_not_make_the_first_shot_read_every_block(void **state)
{
    (void)state;
    hx_error err;
    hx_scene *scene = landscape_begin(&lands[0]);
    const hx_material_id lamp = (hx_material_id)hx_scene_find_material(scene, "lamp");
    assert_ok(hx_scene_set_voxel(scene, (hx_ivec3){{10, 10, 60}}, lamp, &err), err);
    assert_ok(hx_scene_finish(scene, &err), err);
    hx_buffer file = {0};
    assert_ok(hx_write_snapb(scene, hx_buffer_sink(&file), &err), err);
    hx_scene_destroy(scene);
    assert_ok(hx_read_scene_with(&(hx_file){"lamp.snapb", hx_buffer_bytes(&file)},
                                 &(hx_import_options){.memory = 1 << 20}, NULL, &scene, &err),
              err);
    const easel on = make_easel(1);
    hx_shot shot = shot_over(&lands[0], 112, 112, 2);
    shot.pose.pitch = hx_angle_from_degrees(-90 * HX_ONE);
    (void)draw(on, scene, shot);
    assert_in_range(hx_scene_paging(scene).awaited, 2, 8);
    release_easel(on);
    hx_scene_destroy(scene);
    hx_buffer_release(&file);
}

static void a_view_that_does_not_fit_fails_and_spoils_no_other(void **state)
{
    (void)state;
    hx_scene *whole = open_land(0, ALL_BLOCKS), *paged = open_land(0, 12);
    const easel plain = make_easel(1), other = make_easel(2);
    hx_shot wide = shot_over(&lands[0], 112, 40, 15), down = wide;
    wide.pose.pitch = hx_angle_from_degrees(-20 * HX_ONE);
    down.pose.pitch = hx_angle_from_degrees(-90 * HX_ONE);
    hx_error err;
    assert_int_equal(try_to_draw(other, paged, wide, &err), HX_ERROR_LIMIT);
    assert_non_null(strstr(err.message, "raise --memory"));
    assert_int_equal(draw(other, paged, down), draw(plain, whole, down));
    release_easel(plain);
    release_easel(other);
    hx_scene_destroy(whole);
    hx_scene_destroy(paged);
}

static void any_allocation_may_fail_but_the_picture_is_never_wrong(void **state)
{
    (void)state;
    hx_shot shot = shot_over(&lands[0], 128, 128, 5);
    shot.pose.pitch = hx_angle_from_degrees(-70 * HX_ONE);
    shot.time = (hx_time){1, 1};
    hx_scene *whole = open_land(0, ALL_BLOCKS);
    easel on = make_easel(1);
    const uint64_t wanted = draw(on, whole, shot);
    release_easel(on);
    hx_scene_destroy(whole);
    for (size_t failing = 1, calls = SIZE_MAX; failing <= calls; failing++) {
        test_allocator counter;
        hx_error err;
        hx_scene *scene = NULL;
        on = make_easel(1);
        hx_status status =
            try_to_open(0, SOME_BLOCKS, allocator_start(&counter, failing), &scene, &err);
        status = status == HX_OK ? try_to_draw(on, scene, shot, &err) : status;
        assert_true(status == HX_OK ? hx_frame_hash(on.frame) == wanted
                                    : status == HX_ERROR_MEMORY);
        calls = status == HX_OK ? counter.calls : calls;
        release_easel(on);
        hx_scene_destroy(scene);
        assert_int_equal(counter.live_blocks, 0);
    }
}

static int write_files(void **state)
{
    (void)state;
    for (size_t i = 0; i < HX_COUNT(lands); i++) {
        files[i] = landscape_file(&lands[i]);
    }
    return 0;
}

static int release_files(void **state)
{
    (void)state;
    for (size_t i = 0; i < HX_COUNT(lands); i++) {
        hx_buffer_release(&files[i]);
    }
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_view_is_that_of_the_whole_world),
        cmocka_unit_test(renderers_share_a_world_while_they_evict_from_it),
        cmocka_unit_test(edits_outlast_eviction),
        cmocka_unit_test(a_walker_goes_the_same_way),
        cmocka_unit_test(most_blocks_of_a_flight_are_loaded_ahead_within_the_budget),
        cmocka_unit_test(one_lamp_does_not_make_the_first_shot_read_every_block),
        cmocka_unit_test(a_view_that_does_not_fit_fails_and_spoils_no_other),
        cmocka_unit_test(any_allocation_may_fail_but_the_picture_is_never_wrong),
    };
    return cmocka_run_group_tests(tests, write_files, release_files);
}

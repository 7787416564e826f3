/* A small landscape with a door, a rat, a sound and ticks that dig, as a .snapb. */
#ifndef HX_TESTS_PAGING_FIXTURE_H
#define HX_TESTS_PAGING_FIXTURE_H

#include "formats/buffer.h"
#include "formats/write.h"
#include "render/base/box.h"
#include "tests/support/landscape.h"
#include "tests/support/test.h"

static inline void add_near_player(hx_scene *scene, const landscape *land, hx_thing thing,
                                   int32_t north)
{
    const int32_t x = land->side / 2, y = land->side / 2 + north;
    thing.at = (hx_vec3){{x * HX_ONE, y * HX_ONE, landscape_surface(land, x, y) * HX_ONE}};
    hx_error err;
    assert_ok(hx_scene_add_thing(scene, &thing, &err), err);
}

static inline hx_change box_change(hx_micros time, hx_ivec3 middle, int32_t radius,
                                   hx_material_id material)
{
    return (hx_change){.kind = HX_CHANGE_BOX,
                       .time = time,
                       .box = hx_box_grow(hx_box_of_voxel(middle), radius),
                       .material = material};
}

static inline hx_buffer landscape_file(const landscape *land)
{
    hx_error err;
    hx_scene *scene = landscape_begin(land);
    hx_thing door = hx_thing_defaults(HX_THING_DOOR), rat = hx_thing_defaults(HX_THING_ACTOR);
    hx_thing sound = hx_thing_defaults(HX_THING_SOUND);
    rat.species = hx_scene_find_species(scene, "cable-rat");
    sound.name = "a splash";
    sound.time = 0;
    add_near_player(scene, land, door, 8);
    add_near_player(scene, land, rat, 5);
    add_near_player(scene, land, sound, -6);
    for (int32_t tick = 1; tick <= 2; tick++) {
        const int32_t x = land->side / 2 + 12 * (2 * tick - 3), y = land->side / 2 + 20;
        const hx_change change = box_change((hx_micros)tick * HX_SECOND,
                                            (hx_ivec3){{x, y, landscape_surface(land, x, y)}}, 5,
                                            tick == 1 ? HX_AIR : HX_STONE);
        assert_ok(hx_scene_add_change(scene, &change, &err), err);
    }
    assert_ok(hx_scene_finish(scene, &err), err);
    hx_buffer file = {0};
    assert_ok(hx_write_snapb(scene, hx_buffer_sink(&file), &err), err);
    hx_scene_destroy(scene);
    return file;
}

#endif

/* Rooms, entrances, reach and routes. */
#include "tests/level/fixture.h"

/* In these plans each letter is the floor of one room, and a dot is floor that may go to any. */
static const char *const plans[] = {
    /* Doorways without doors, thin and thick. */
    "###############\n"
    "#aaaa#bbb###cc#\n"
    "#aaaa.bbb###cc#\n"
    "#aaaa#bbb...cc#\n"
    "#aaaa#bbb###cc#\n"
    "############cc#\n"
    "###############\n",
    /* A corridor is one room, round its bends and along its branches. */
    "################\n"
    "#aaaa#######ccc#\n"
    "#aaaabbbb#bbccc#\n"
    "#aaaa###b#b#ccc#\n"
    "########bbb#####\n"
    "#ddddbbbb#######\n"
    "#dddd###########\n"
    "#dddd###########\n"
    "################\n",
    /* Pillars, aisles and niches make no rooms. */
    "###############\n"
    "####aa#########\n"
    "#aaaaaaaaaaaaa#\n"
    "#aaaaaaaaaaaaa#\n"
    "#aa#aa#aa#aa#a#\n"
    "#aaaaaaaaaaaaa#\n"
    "#aaaaaaaaaaaaa#\n"
    "#aaaaaaaaaaaaa#\n"
    "#aaaaaaaaaaaaa#\n"
    "#aaaaaaaaaaaaa#\n"
    "#a#a#a#a#a#a###\n"
    "#aaaaaaaaaaa###\n"
    "###############\n",
    /* A wide arch between two halls; an L is one room. */
    "##################\n"
    "#aaaaaa#bbbbbb####\n"
    "#aaaaaa#bbbbbb####\n"
    "#aaaaaa.bbbbbb####\n"
    "#aaaaaa.bbbbbbbbb#\n"
    "#aaaaaa.bbbbbbbbb#\n"
    "#aaaaaa#bbbbbbbbb#\n"
    "##########bbbbbbb#\n"
    "##################\n",
    /* Two caves and the neck between them. */
    "#####################\n"
    "###aaa#########bb####\n"
    "##aaaaa######.bbbbb##\n"
    "#aaaaaa..###...bbbbb#\n"
    "#aaaaaa........bbbbb#\n"
    "#aaaaaa......#.bbbbb#\n"
    "##aaaaa########bbbb##\n"
    "###aa################\n"
    "#####################\n",
};

/* Builds a plan at `scale` voxels a metre, with its south-west corner at (-3, -3). */
static level level_of_plan(const char *plan, int32_t scale)
{
    const int32_t width = (int32_t)strcspn(plan, "\n");
    const int32_t depth = (int32_t)strlen(plan) / (width + 1);
    const hx_box bounds = {{{-3 * scale, -3 * scale, 0}},
                           {{(width - 3) * scale, (depth - 3) * scale, 3 * scale}}};
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(NULL, &scene, NULL));
    assert_done(hx_scene_shape_world(
        scene, &(hx_world_shape){HX_WORLD_VOXELS, bounds, (HX_ONE + scale / 2) / scale, HX_STONE},
        NULL));
    for (int32_t i = 0; plan[i] != '\0'; i++) {
        const hx_ivec3 from = {{(i % (width + 1) - 3) * scale, (i / (width + 1) - 3) * scale, 0}};
        const hx_box wall = {from, {{from.x + scale, from.y + scale, 3 * scale}}};
        assert_done(plan[i] == '#' ? hx_scene_fill(scene, wall, HX_STONE, NULL) : HX_OK);
    }
    assert_done(hx_scene_finish(scene, NULL));
    return level_of_scene(scene);
}

static void cuts_at_doorways_at_any_unit(void **state)
{
    (void)state;
    static const int32_t scales[] = {1, 2, 4, 10, 16};
    for (size_t i = 0; i < HX_COUNT(plans) * HX_COUNT(scales); i++) {
        const char *plan = plans[i / HX_COUNT(scales)];
        const int32_t scale = scales[i % HX_COUNT(scales)];
        const int32_t stride = (int32_t)strcspn(plan, "\n") + 1;
        level made = level_of_plan(plan, scale);
        char letters[8] = {0};
        assert_in_range(made.count, 1, sizeof letters - 1);
        for (int32_t j = 0; plan[j] != '\0'; j++) {
            if (plan[j] < 'a') {
                continue;
            }
            const int32_t room = hx_rooms_room_at(
                made.rooms, hx_vec3_add(hx_voxel_centre((hx_ivec3){{j % stride, j / stride, 0}}),
                                        metres(-3, -3, -0.5)));
            assert_in_range(room, 0, made.count - 1);
            if (letters[room] != plan[j] &&
                (letters[room] != 0 || memchr(letters, plan[j], sizeof letters) != NULL)) {
                fail_msg("at %d voxels a metre, (%d, %d) is in the wrong room:\n%s", scale,
                         j % stride, j / stride, plan);
            }
            letters[room] = plan[j];
        }
        level_destroy(&made);
    }
}

static const hx_entrance *entrance_between(const level *made, int32_t from, int32_t room)
{
    const hx_entrance *found = NULL;
    for (size_t i = 0; i < made->list[room].entrance_count; i++) {
        const hx_entrance *entrance = &made->entrances[made->list[room].first_entrance + i];
        assert_int_equal(entrance->room, room);
        if (entrance->from == from) {
            assert_null(found);
            found = entrance;
        }
    }
    assert_non_null(found);
    return found;
}

static void entrances_stand_a_metre_inside(void **state)
{
    (void)state;
    level made = level_of(MAP "    ###############\n"
                              "    #....###....###\n"
                              "    #.@...+...r.+$#\n"
                              "    #....###....###\n"
                              "    #....###....###\n"
                              "    #########..####\n"
                              "    ######......###\n"
                              "    ######.>....###\n"
                              "    ######......###\n"
                              "    ######......###\n"
                              "    ###############\n");
    assert_int_equal(made.count, 4);
    const int32_t middle = whereabouts_of(&made, "cable-rat-1").room;
    const int32_t last = whereabouts_of(&made, "exit-1").room;
    assert_at(entrance_between(&made, -1, 0)->inside.at, 2.5, 8.5, 0);
    const hx_entrance *entrance = entrance_between(&made, 0, middle);
    assert_int_equal(entrance->door, thing_index(made.scene, "door-1"));
    assert_at(entrance->inside.at, 9, 8.5, 0);
    assert_int_equal(entrance->inside.yaw, HX_DEGREES(90));
    assert_at(entrance_between(&made, middle, 0)->inside.at, 4, 8.5, 0);
    entrance = entrance_between(&made, middle, last);
    assert_int_equal(entrance->door, -1);
    assert_int_equal(entrance->width_m, 2 * HX_ONE);
    assert_at(entrance->inside.at, 10, 4, 0);
    assert_int_equal(entrance->inside.yaw, HX_DEGREES(180));
    /* A cupboard is a room, however small, and is looked at from as far in as there is floor. */
    assert_near(entrance_between(&made, middle, whereabouts_of(&made, "loot-1").room)->inside.at.x /
                    65536.0,
                13.65, 0.16);

    size_t count = 0;
    const uint32_t *subjects = hx_rooms_subjects(made.rooms, &count);
    assert_int_equal(count, 3);
    assert_int_equal(made.list[last].subject_count, 1);
    assert_int_equal(subjects[made.list[last].first_subject], thing_index(made.scene, "exit-1"));
    const hx_floor_strip *strips = hx_rooms_map(made.rooms, &count);
    int64_t area = 0;
    for (size_t i = 0; i < count; i++) {
        area += hx_mul(strips[i].east_m - strips[i].west_m, strips[i].north_m - strips[i].south_m);
    }
    assert_int_equal(area, (16 + 3 + 16 + 2 + 2 + 24) * HX_ONE);
    level_destroy(&made);
}

static void the_edge_of_a_round_room_is_inside_it(void **state)
{
    (void)state;
    level made =
        level_of(MAP "    ###...###\n    ##.....##\n    #.......#\n    #.......#\n    #.......#\n"
                     "    ##.....##\n    ###...###\n    ####+####\n    ####@####\n");
    assert_at(entrance_between(&made, 0, 1)->inside.at, 4.5, 3, 0);
    level_destroy(&made);
}

/* An upper room with a hole in its floor and a locked side room, over a lower one. */
#define TWO_FLOORS(key) \
    "hexrender: 1\nplayer: {at: [0.5, 0.5, 4]}\nexits: [{at: [7.5, 2.5, 4]}]\n" \
    "doors: [{id: gate, at: [5.5, 2.5, 4], lock: x}]\n" \
    "loot: [{id: key, opens: x, at: " key "}]\n" \
    "voxels: {size: [9, 5, 7], outside: solid, boxes: [\n" \
    "  {from: [0, 0, 3], to: [9, 5, 4], material: stone}, {from: [2, 2, 3], to: [3, 3, 4], " \
    "material: air},\n" \
    "  {from: [5, 0, 4], to: [6, 5, 7], material: stone}, {from: [5, 2, 4], to: [6, 3, 6], " \
    "material: air}]}\n"

static void a_key_below_a_drop_opens_nothing_above(void **state)
{
    (void)state;
    level made = level_of(TWO_FLOORS("[7.5, 2.5, 0]"));
    assert_int_equal(made.count, 3);
    const hx_whereabouts key = whereabouts_of(&made, "key");
    assert_int_equal(key.reach, HX_REACHABLE);
    assert_int_equal(made.list[key.room].storey, 0);
    assert_int_equal(made.list[0].storey, 1);
    assert_true(entrance_between(&made, 0, key.room)->is_drop);
    assert_int_equal(made.list[0].entrance_count, 2);
    assert_int_equal(whereabouts_of(&made, "exit-1").reach, HX_BEHIND_LOCK);
    assert_true(travel(&made, (hx_journey){.to = metres(7.5, 2.5, 0)}, HX_ONE));
    assert_true(hx_walker_has_key(made.walker, "x"));
    assert_false(travel(&made, (hx_journey){.to = metres(7.5, 2.5, 4)}, HX_ONE));
    level_destroy(&made);

    made = level_of(TWO_FLOORS("[0.5, 4.5, 4]"));
    assert_int_equal(whereabouts_of(&made, "exit-1").reach, HX_REACHABLE);
    level_destroy(&made);
}

static void says_why_a_thing_cannot_be_reached(void **state)
{
    (void)state;
    level made = level_of(MAP "    ############\n"
                              "    #@..+.L.k#>#\n"
                              "    #.a.########\n"
                              "    #..b#\n"
                              "    #####\n"
                              "  height: 5\n"
                              "legend: {a: {material: wood, height: 2, loot: {id: low}}, b: "
                              "{material: wood, height: 3, loot: {id: high}}}\n");
    const hx_whereabouts key = whereabouts_of(&made, "key-1");
    assert_int_equal(key.reach, HX_BEHIND_LOCK);
    assert_int_equal(key.door, thing_index(made.scene, "door-2"));
    assert_false(made.list[key.room].reachable);
    assert_int_equal(whereabouts_of(&made, "exit-1").reach, HX_CUT_OFF);
    assert_int_equal(whereabouts_of(&made, "high").reach, HX_CUT_OFF);
    assert_int_equal(whereabouts_of(&made, "high").room, 0);
    assert_int_equal(whereabouts_of(&made, "low").reach, HX_REACHABLE);
    assert_true(travel(&made, (hx_journey){.to = metres(2.5, 2.5, 2)}, HX_ONE));
    const hx_step *step = hx_walker_last_step(made.walker);
    assert_null(
        hx_scene_presence(hx_walker_scene(made.walker), thing_index(made.scene, "low"), step->time)
            .state);
    level_destroy(&made);
}

static double route_length(const level *made, hx_journey journey)
{
    hx_route route;
    assert_done(hx_rooms_route(made->rooms, &journey, &route, NULL));
    const double length = route.count > 0 ? route.length_m / 65536.0 : -1;
    hx_route_release(&route);
    return length;
}

static void routes_are_the_shortest_that_are_allowed(void **state)
{
    (void)state;
    level made = level_of(MAP "    #########\n"
                              "    #...#...#\n"
                              "    #...S...#\n"
                              "    #...#...#\n"
                              "    #@..+...#\n"
                              "    #########\n"
                              "legend: {S: {door: {secret: true}}}\n");
    hx_journey journey = {.from = metres(1.5, 1.5, 0), .to = metres(7.5, 3.5, 0)};
    assert_near(route_length(&made, journey), 4 + 2 * sqrt(2), 0.01);
    journey.square = true;
    assert_near(route_length(&made, journey), 8, 0.01);
    journey.from = metres(1.5, 3.5, 0);
    assert_near(route_length(&made, journey), 6, 0.01);
    journey.dangers = (hx_vec3[]){metres(2.5, 3.5, 0)};
    journey.danger_count = 1;
    assert_near(route_length(&made, journey), 8, 0.01);
    journey.walker = made.walker;
    assert_near(route_length(&made, journey), 10, 0.01);
    journey.known_rooms = (bool[]){true, false};
    assert_near(route_length(&made, journey), -1, 0);
    assert_near(route_length(&made, (hx_journey){.from = {{INT32_MAX, -INT32_MAX, INT32_MAX}}}), -1,
                0);
    assert_near(route_length(&made, (hx_journey){.from = journey.from,
                                                 .to = {{INT32_MAX, -INT32_MAX, -INT32_MAX}}}),
                -1, 0);
    level_destroy(&made);
}

/* Heaps of stone in a lake, with loot among them, in a world of any unit and place. */
static hx_scene *random_scene(const hx_allocator *allocator, uint32_t *seed)
{
    static const hx_fixed units[] = {HX_ONE / 256, HX_FIXED(0.1), HX_ONE / 4, HX_FIXED(0.3),
                                     HX_ONE / 2,   HX_ONE,        3 * HX_ONE, 16 * HX_ONE};
    const hx_fixed unit = units[hx_random_between(seed, 0, HX_COUNT(units) - 1)];
    const int32_t far = hx_min(HX_MAX_COORDINATE, HX_MAX_COORDINATE * HX_ONE / unit) - 60;
    const int32_t corner = hx_random_between(seed, -1, 1) * far;
    const int32_t side = unit < HX_ONE / 2 ? 48 : 16;
    const hx_box bounds = {{{corner, corner, corner}},
                           {{corner + side, corner + side, corner + side / 2}}};
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(allocator, &scene, NULL));
    hx_settings settings = hx_settings_defaults();
    settings.height_m = unit < HX_ONE / 16 ? HX_ONE / 20 : settings.height_m;
    settings.step_m = settings.height_m / hx_random_between(seed, 1, 4);
    assert_done(hx_scene_set_settings(scene, &settings, NULL));
    assert_done(hx_scene_shape_world(
        scene,
        &(hx_world_shape){HX_WORLD_VOXELS, bounds, unit,
                          (hx_material_id)hx_random_between(seed, HX_AIR, HX_STONE)},
        NULL));
    assert_done(hx_scene_fill(
        scene, (hx_box){bounds.from, {{bounds.to.x, bounds.to.y, corner + 1}}}, HX_STONE, NULL));
    const int32_t lake = hx_max(hx_random_between(seed, -side / 4, side / 4), 0);
    assert_done(hx_scene_fill(
        scene,
        (hx_box){{{corner, corner, corner + 1}}, {{bounds.to.x, bounds.to.y, corner + 1 + lake}}},
        HX_WATER, NULL));
    for (int32_t i = 0; i < 40; i++) {
        hx_box box = random_box(seed, bounds, side / 3);
        box.from.z = i % 3 == 0 ? box.from.z : corner + 1;
        assert_done(hx_scene_fill(scene, box, HX_STONE, NULL));
        hx_thing thing = hx_thing_defaults(
            i % 20 == 0 && scene->shape.outside == HX_STONE ? HX_THING_DOOR : HX_THING_LOOT);
        thing.at = hx_vec3_scale(hx_voxel_centre(random_box(seed, bounds, 1).from), unit);
        thing.at.z = (corner + 1 + i % 2 * (box.to.z - corner - 1)) * unit;
        thing.height_m = 16 * HX_ONE; /* the top of a shut door is no floor to the rooms */
        assert_done(hx_scene_add_thing(scene, &thing, NULL));
    }
    assert_done(hx_scene_finish(scene, NULL));
    return scene;
}

static void the_walker_gets_to_all_that_is_called_reachable(void **state)
{
    (void)state;
    int32_t fetched = 0;
    for (uint32_t first_seed = 0; first_seed < 100; first_seed++) {
        uint32_t seed = first_seed;
        level made = level_of_scene(random_scene(NULL, &seed));
        for (size_t i = 0; i < made.scene->things.count && made.count > 0; i++) {
            const hx_thing *thing = &made.scene->things.items[i];
            if (thing->kind != HX_THING_LOOT) {
                continue;
            }
            hx_walker_destroy(made.walker);
            assert_done(
                hx_walker_create(made.scene, hx_rooms_start(made.rooms), &made.walker, NULL));
            const bool found =
                travel(&made, (hx_journey){.to = thing->at}, made.scene->settings.height_m);
            const hx_micros now = step_by(&made, 0, 0)->time;
            const bool taken =
                hx_scene_presence(hx_walker_scene(made.walker), i, now).state == NULL;
            if (whereabouts_of(&made, thing->id).reach == HX_REACHABLE && !(found && taken)) {
                fail_msg("seed %u: %s: route %d, taken %d", first_seed, thing->id, found, taken);
            }
            fetched += taken;
        }
        level_destroy(&made);
    }
    assert_in_range(fetched, 300, 4000);
}

/* The loot is in no order, and so the floors of a column are found in none. */
static void floors_one_above_another_are_kept_apart(void **state)
{
    (void)state;
    enum { SHELVES = UINT8_MAX };
    for (int32_t count = SHELVES; count <= SHELVES + 1; count++) {
        hx_scene *scene = NULL;
        assert_done(hx_scene_create(NULL, &scene, NULL));
        const hx_world_shape shape = {HX_WORLD_VOXELS, {.to = {{3, 3, 3 * count}}}, HX_ONE, HX_AIR};
        assert_done(hx_scene_shape_world(scene, &shape, NULL));
        for (int32_t i = 0; i < count; i++) {
            const int32_t z = 3 * (i * 101 % count);
            hx_thing thing = hx_thing_defaults(i > 0 ? HX_THING_LOOT : HX_THING_PLAYER);
            thing.at = metres(1.5, 1.5, z + 1);
            assert_done(hx_scene_add_thing(scene, &thing, NULL));
            assert_done(
                hx_scene_fill(scene, (hx_box){{{0, 0, z}}, {{3, 3, z + 1}}}, HX_STONE, NULL));
        }
        assert_done(hx_scene_finish(scene, NULL));
        if (count > SHELVES) {
            assert_int_equal(hx_find_start(scene, &(hx_pose){0}, NULL), HX_ERROR_LIMIT);
            hx_scene_destroy(scene);
            continue;
        }
        level made = level_of_scene(scene);
        assert_int_equal(made.count, count);
        for (int32_t i = 0; i < count; i++) {
            const hx_room *room =
                &made.list[hx_rooms_room_at(made.rooms, metres(0.5, 2.5, 3 * i + 1))];
            assert_int_equal(room->storey, i);
            assert_int_equal(room->area_m2, 9 * HX_ONE);
        }
        level_destroy(&made);
    }
}

static void the_start_alone_is_that_of_the_rooms(void **state)
{
    (void)state;
    level made = level_of("hexrender: 1\ngrid: {map: ['##...', '##...', '##...']}\n");
    hx_pose start;
    assert_done(hx_find_start(made.scene, &start, NULL));
    assert_at(start.at, 3.5, 1.5, 0);
    assert_at(hx_rooms_start(made.rooms).at, 3.5, 1.5, 0);
    level_destroy(&made);
}

static void an_empty_world_has_no_rooms(void **state)
{
    (void)state;
    level made = level_of(ROOM "player: {at: [1, 1, 1]}\nloot: [{at: [2, 2, 2]}]\n");
    assert_int_equal(made.count + made.entrance_count, 0);
    assert_int_equal(hx_rooms_start(made.rooms).given, 0);
    assert_int_equal(whereabouts_of(&made, "loot-1").room, -1);
    level_destroy(&made);
}

static hx_status use_everything(const hx_scene *scene)
{
    hx_rooms *rooms = NULL;
    hx_walker *walker = NULL;
    hx_route route = {0};
    hx_dungeon dungeon = {0};
    hx_status status = hx_rooms_find(scene, &rooms, NULL);
    status = status != HX_OK
                 ? status
                 : hx_rooms_route(
                       rooms, &(hx_journey){.from = metres(1.5, 0.5, 0), .to = metres(6.5, 0.5, 0)},
                       &route, NULL);
    status =
        status != HX_OK
            ? status
            : hx_walker_create(scene, (hx_pose){.given = HX_POSE_AT, .at = metres(1.5, 0.5, 0)},
                               &walker, NULL);
    for (int i = 0; i < 3 && status == HX_OK; i++) {
        status = hx_walker_step(walker, &(hx_intent){.east_m = 2 * HX_ONE}, NULL);
    }
    status = status != HX_OK ? status
                             : hx_generate(scene->allocator, 1, HX_FEWEST_ROOMS, &dungeon, NULL);
    hx_dungeon_release(&dungeon);
    hx_route_release(&route);
    hx_walker_destroy(walker);
    hx_rooms_destroy(rooms);
    return status;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    test_allocator counter;
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(allocator_start(&counter, 0), &scene, NULL));
    assert_done(hx_scene_shape_world(
        scene, &(hx_world_shape){HX_WORLD_VOXELS, {.to = {{9, 1, 2}}}, HX_ONE, HX_STONE}, NULL));
    for (int32_t i = 0; i < 2; i++) {
        hx_thing thing = hx_thing_defaults(i == 0 ? HX_THING_LOOT : HX_THING_DOOR);
        thing.at = metres(2.5 + 2 * i, 0.5, 0);
        thing.lock = "x";
        assert_done(hx_scene_add_thing(scene, &thing, NULL));
    }
    assert_done(hx_scene_finish(scene, NULL));
    const size_t blocks = counter.live_blocks;
    hx_status status = HX_ERROR_MEMORY;
    size_t failures = 0;
    while (status == HX_ERROR_MEMORY) {
        counter.failing_call = counter.calls + ++failures;
        status = use_everything(scene);
        assert_int_equal(counter.live_blocks, blocks);
    }
    assert_done(status);
    assert_true(counter.calls < counter.failing_call);
    hx_scene_destroy(scene);
}

static void refuses_too_many_locks(void **state)
{
    (void)state;
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(NULL, &scene, NULL));
    assert_done(hx_scene_shape_world(
        scene,
        &(hx_world_shape){
            HX_WORLD_VOXELS, {.to = {{2 * HX_MAX_LOCKS + 3, 1, 2}}}, HX_ONE, HX_STONE},
        NULL));
    for (int32_t i = 0; i <= HX_MAX_LOCKS; i++) {
        char lock[16];
        (void)snprintf(lock, sizeof lock, "%d", i);
        hx_thing door = hx_thing_defaults(HX_THING_DOOR);
        door.at = metres(1.5 + 2 * i, 0.5, 0);
        door.lock = lock;
        assert_done(hx_scene_add_thing(scene, &door, NULL));
    }
    assert_done(hx_scene_finish(scene, NULL));
    hx_rooms *rooms = NULL;
    assert_int_equal(hx_rooms_find(scene, &rooms, NULL), HX_ERROR_LIMIT);
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_at_doorways_at_any_unit),
        cmocka_unit_test(entrances_stand_a_metre_inside),
        cmocka_unit_test(the_edge_of_a_round_room_is_inside_it),
        cmocka_unit_test(a_key_below_a_drop_opens_nothing_above),
        cmocka_unit_test(says_why_a_thing_cannot_be_reached),
        cmocka_unit_test(routes_are_the_shortest_that_are_allowed),
        cmocka_unit_test(the_walker_gets_to_all_that_is_called_reachable),
        cmocka_unit_test(floors_one_above_another_are_kept_apart),
        cmocka_unit_test(the_start_alone_is_that_of_the_rooms),
        cmocka_unit_test(an_empty_world_has_no_rooms),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(refuses_too_many_locks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

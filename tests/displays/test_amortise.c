/* Drawing a sixth of the playfield in each frame. */
#include "tests/displays/fixture.h"

enum { UNDRAWN = 9, PLAYFIELD_PIXELS = 304 * 204 };

static hx_shot turning(int32_t frame, hx_angle yaw)
{
    hx_shot shot = facing(yaw);
    shot.time = (hx_time){frame, 20};
    return shot;
}

static void any_switching_draws_every_pixel_within_six_frames(void **state)
{
    (void)state;
    for (int32_t first = 0; first < HX_TURNS; first++) {
        for (unsigned chunky = 0; chunky < 1u << HX_TURNS; chunky++) {
            unsigned drawn = 0;
            for (int32_t i = 0; i < HX_TURNS; i++) {
                const hx_lattice lattice =
                    hx_lattice_of_turn((first + i) % HX_TURNS, (chunky >> i & 1) != 0);
                drawn |= (lattice.wide ? 3u : 1u << lattice.x) << 2 * lattice.y;
            }
            assert_int_equal(drawn, 63);
        }
    }
}

/* The screen is wiped with a value that no pixel has, so what a frame writes can be seen. */
static void the_renderer_keeps_to_that(void **state)
{
    (void)state;
    static uint8_t ages[HX_MOST_PIXEL_COLUMNS * HX_MOST_PIXEL_ROWS];
    studio room = studio_create(config_for(HX_DISPLAY_1BIT, true));
    hx_scene *scene = scene_of(HALL);
    const hx_bitmap *screen = &room.renderer->raster->screen;
    uint32_t seed = 1;
    hx_angle yaw = 0;
    (void)studio_draw(&room, scene, facing(yaw));
    for (int32_t frame = 1; frame < 40; frame++) {
        const bool fast = hx_random_between(&seed, 0, 1) == 1;
        yaw += fast ? HX_DEGREES(2) : HX_DEGREES(0.1);
        memset(screen->pixels, UNDRAWN, hx_bitmap_size(screen));
        (void)studio_draw(&room, scene, facing(yaw));
        int32_t written = 0, oldest = 0, unpaired = 0;
        for (int32_t y = hx_playfield.top; y < hx_playfield.bottom; y++) {
            for (int32_t x = hx_playfield.left; x < hx_playfield.right; x++) {
                const int32_t i = y * screen->width + x;
                written += screen->pixels[i] != UNDRAWN;
                unpaired += screen->pixels[i] != screen->pixels[i ^ 1];
                ages[i] = screen->pixels[i] != UNDRAWN ? 0 : (uint8_t)(ages[i] + 1);
                oldest = hx_max(oldest, ages[i]);
            }
        }
        assert_true(oldest < HX_TURNS);
        assert_int_equal(written, PLAYFIELD_PIXELS / (fast ? 3 : 6));
        assert_true((unpaired == 0) == fast);
        const hx_view *traced = room.renderer->trace.view;
        assert_int_equal(traced->width * traced->height, PLAYFIELD_PIXELS / 6);
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

static void a_lattice_has_the_rays_of_its_pixels(void **state)
{
    (void)state;
    const hx_film film = {304, 204};
    const hx_basis basis = hx_basis_facing(HX_DEGREES(33), HX_DEGREES(-12));
    const hx_vec3 eye = {{0, 0, 0}};
    hx_view views[] = {hx_lens_perspective(film, eye, basis, HX_FIXED(0.7)),
                       hx_lens_parallel(film, eye, basis, HX_FIXED(0.3))};
    views[0].shear = hx_vec3_scale(basis.up, HX_FIXED(0.2));
    uint32_t seed = 2;
    for (int32_t trial = 0; trial < 600; trial++) {
        const hx_view *view = &views[trial / HX_TURNS % 2];
        const hx_lattice lattice = hx_lattice_of_turn(trial % HX_TURNS, false);
        const hx_view part = hx_view_on_lattice(view, lattice);
        const int32_t x = hx_random_between(&seed, 0, part.width - 1);
        const int32_t y = hx_random_between(&seed, 0, part.height - 1);
        const hx_ray ray = hx_view_ray(&part, x, y);
        const hx_ray wanted = hx_view_ray(view, hx_lattice_x(lattice, x), hx_lattice_y(lattice, y));
        assert_int_equal(hx_turn_of(hx_lattice_x(lattice, x), hx_lattice_y(lattice, y)),
                         trial % HX_TURNS);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(ray.origin.axis[axis], wanted.origin.axis[axis], 1);
            assert_near(ray.direction.axis[axis], wanted.direction.axis[axis], 1);
        }
    }
}

static void at_rest_it_settles_on_the_whole_picture(void **state)
{
    (void)state;
    static screenshot whole;
    studio plain = studio_create(config_for(HX_DISPLAY_1BIT, false));
    studio room = studio_create(config_for(HX_DISPLAY_1BIT, true));
    hx_scene *scene = scene_of(HALL "actors: [{species: warden, at: [4.5, 4.5, 0]}]\n");
    (void)studio_draw(&plain, scene, facing(HX_DEGREES(10)));
    take(&whole, &plain);
    const uint64_t first = studio_draw(&room, scene, facing(HX_DEGREES(10)));
    assert_true(changes_in(&whole, &room, whole_screen(&room)) < PLAYFIELD_PIXELS / 50);
    assert_true(studio_draw(&room, scene, facing(HX_DEGREES(50))) != first);
    uint64_t last = 0;
    for (int32_t i = 0; i < 2 * HX_TURNS; i++) {
        last = studio_draw(&room, scene, facing(HX_DEGREES(10)));
    }
    assert_true(last == first);
    hx_scene_destroy(scene);
    studio_destroy(&room);
    studio_destroy(&plain);
}

static void specks_and_the_dying_do_not_make_it_blink(void **state)
{
    (void)state;
    studio room = studio_create(config_for(HX_DISPLAY_1BIT, true));
    hx_scene *scene = scene_of(HALL "species: {gnat: {glyph: \"'\", height: 0.1, role: threat}}\n"
                                    "actors: [{species: warden, at: [4.5, 4.5, 0], dying: true},\n"
                                    "         {species: gnat, at: [6.5, 6.5, 1]},\n"
                                    "         {species: cable-rat, at: [1.9, 5.5, 0]}]\n");
    const uint64_t first = studio_draw(&room, scene, hx_shot_defaults());
    for (int32_t i = 0; i < HX_TURNS; i++) {
        assert_true(studio_draw(&room, scene, hx_shot_defaults()) == first);
        assert_int_equal(room.renderer->raster->panels.redrawn, 0);
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

static void a_frame_alone_is_as_in_its_sequence(void **state)
{
    (void)state;
    enum { FRAMES = 30 };
    hx_renderer_config config = config_for(HX_DISPLAY_1BIT, true);
    studio room = studio_create(config);
    config.threads = 3;
    studio other = studio_create(config);
    hx_scene *scene = scene_of(BUSY_SCENE);
    hx_angle yaws[FRAMES] = {0};
    uint64_t hashes[FRAMES];
    uint32_t seed = 3;
    for (int32_t i = 0; i < FRAMES; i++) {
        yaws[i] =
            yaws[hx_max(i - 1, 0)] + (hx_angle)hx_random_between(&seed, -4, 4) * HX_DEGREES(0.2);
        hashes[i] = studio_draw(&room, scene, turning(i, yaws[i]));
    }
    static const int32_t wanted[] = {29, 3, 12, 18, 11, 23};
    for (size_t i = 0; i < HX_COUNT(wanted); i++) {
        uint64_t hash = 0;
        for (int32_t each = (int32_t)hx_renderer_rewind(other.renderer, wanted[i]);
             each <= wanted[i]; each++) {
            hash = studio_draw(&other, scene, turning(each, yaws[each]));
        }
        assert_true(hash == hashes[wanted[i]]);
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
    studio_destroy(&other);
}

/* A cache that is too small is emptied again and again, and relighting costs a whole frame. */
static void the_light_cache_holds_a_face_for_every_pixel(void **state)
{
    (void)state;
    studio room = studio_create(config_for(HX_DISPLAY_1BIT, true));
    assert_true(room.renderer->spaces[0].light_cache.capacity >= PLAYFIELD_PIXELS);
    studio_destroy(&room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_switching_draws_every_pixel_within_six_frames),
        cmocka_unit_test(the_renderer_keeps_to_that),
        cmocka_unit_test(a_lattice_has_the_rays_of_its_pixels),
        cmocka_unit_test(at_rest_it_settles_on_the_whole_picture),
        cmocka_unit_test(specks_and_the_dying_do_not_make_it_blink),
        cmocka_unit_test(the_light_cache_holds_a_face_for_every_pixel),
        cmocka_unit_test(a_frame_alone_is_as_in_its_sequence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

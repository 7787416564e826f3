/* Finding the rooms of generated dungeons, and drawing them with one door after another open. */
#include "render/level.h"
#include "formats/read.h"
#include "tests/bench/bench.h"

enum { SMALL = 1000, LARGE = 10000, DOORS = 100 };

typedef struct dungeons {
    hx_scene *small, *large;
} dungeons;

static hx_scene *generate(int32_t rooms)
{
    hx_dungeon dungeon;
    hx_scene *scene = NULL;
    MUST(hx_generate(NULL, 1, rooms, &dungeon, &err));
    const hx_file file = {"generated.snap", {(const uint8_t *)dungeon.text, dungeon.size}};
    MUST(hx_read_scene(&file, NULL, &scene, &err));
    hx_dungeon_release(&dungeon);
    return scene;
}

static double find_rooms(const hx_scene *scene)
{
    hx_rooms *rooms = NULL;
    const double start = cpu_seconds();
    MUST(hx_rooms_find(scene, &rooms, &err));
    hx_rooms_destroy(rooms);
    return cpu_seconds() - start;
}

static double find_small(void *context)
{
    return find_rooms(((dungeons *)context)->small);
}

static double find_tenth_of_large(void *context)
{
    return find_rooms(((dungeons *)context)->large) * SMALL / LARGE;
}

/* Each door is opened in a scene of its own, which is drawn from the player's start. With `cold`
 * set, another scene is drawn in between, untimed, so that the renderer forgets everything. */
static double open_doors(const hx_scene *scene, const hx_scene *cold)
{
    hx_renderer *renderer = create_renderer(COLUMNS, ROWS);
    hx_frame *frame = create_frame();
    const hx_shot shot = hx_shot_defaults();
    const hx_style style = hx_style_defaults();
    size_t count = 0;
    const hx_thing *thing = hx_scene_things(scene, &count);
    double seconds = 0;
    for (int32_t opened = 0; opened < DOORS; thing++) {
        if (thing->kind != HX_THING_DOOR || thing->open) {
            continue;
        }
        if (cold != NULL) {
            MUST(hx_renderer_prepare(renderer, cold, &shot, &err));
        }
        hx_change change = {.thing = *thing, .fields = HX_FIELD_OPEN};
        change.thing.open = true;
        hx_scene *trial = NULL;
        const double start = cpu_seconds();
        MUST(hx_scene_derive(scene, 0, &trial, &err));
        MUST(hx_scene_add_change(trial, &change, &err));
        MUST(hx_scene_finish(trial, &err));
        MUST(hx_renderer_draw(renderer, trial, &shot, &style, frame, &err));
        hx_scene_destroy(trial);
        seconds += cpu_seconds() - start;
        opened++;
    }
    hx_frame_destroy(frame);
    hx_renderer_destroy(renderer);
    return seconds / DOORS;
}

static double open_doors_warm(void *context)
{
    return open_doors(((dungeons *)context)->small, NULL);
}

static double open_doors_cold(void *context)
{
    hx_scene *other = generate(HX_FEWEST_ROOMS);
    const double seconds = open_doors(((dungeons *)context)->small, other);
    hx_scene_destroy(other);
    return seconds;
}

void bench_level(workload_list loads)
{
    (void)loads;
    dungeons made = {generate(SMALL), generate(LARGE)};
    table_row row = {.work = "Find rooms",
                     .subject = "1,000 generated",
                     .peer = "a tenth of the time for 10,000",
                     .figures = race(find_small, find_tenth_of_large, &made),
                     .scale = 1e3,
                     .unit = "ms"};
    print_row(row, "1.00x is linear");
    row.work = "Open a distant door and draw";
    row.subject = "1,000 generated rooms";
    row.peer = "a renderer that forgets all";
    row.figures = race(open_doors_warm, open_doors_cold, &made);
    print_row(row, "deriving the scene included");
    hx_scene_destroy(made.small);
    hx_scene_destroy(made.large);
}

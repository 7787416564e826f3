/* Where the memory of one level's audit goes, in bytes asked of the allocator by one thread. */
#include <malloc.h>
#include <stdlib.h>

#include "formats/read.h"
#include "render/audit.h"
#include "tests/bench/bench.h"

enum { FEW_ROOMS = 200, MANY_ROOMS = 2000 };

typedef struct gauge {
    size_t live, peak;
} gauge;

static void *allocate(void *context, size_t size)
{
    gauge *bytes = context;
    void *memory = calloc(1, size);
    bytes->live += malloc_usable_size(memory);
    bytes->peak = MAX(bytes->peak, bytes->live);
    return memory;
}

static void release(void *context, void *memory)
{
    ((gauge *)context)->live -= malloc_usable_size(memory);
    free(memory);
}

typedef struct shares {
    double scene, rooms, finding, judging;
} shares;

static shares weigh(int32_t room_count)
{
    gauge bytes = {0};
    const hx_allocator allocator = {allocate, release, &bytes};
    hx_dungeon dungeon;
    hx_scene *scene = NULL;
    MUST(hx_generate(NULL, 1, room_count, &dungeon, &err));
    const hx_file file = {"generated.snap", {(const uint8_t *)dungeon.text, dungeon.size}};
    MUST(hx_read_scene_with(&file, &(hx_import_options){.allocator = &allocator}, NULL, &scene,
                            &err));
    hx_dungeon_release(&dungeon);
    shares used = {.scene = (double)bytes.live};

    hx_rooms *rooms = NULL;
    bytes.peak = bytes.live;
    MUST(hx_rooms_find(scene, &rooms, &err));
    used.rooms = (double)bytes.live - used.scene;
    used.finding = (double)bytes.peak - used.scene;

    hx_audit_config config = hx_audit_defaults();
    config.renderer.allocator = &allocator;
    config.renderer.threads = 1;
    hx_auditor *auditor = NULL;
    hx_verdict verdict = {.allocator = &allocator};
    bytes.peak = bytes.live;
    MUST(hx_auditor_create(&config, &auditor, &err));
    MUST(hx_audit_whole(auditor, (hx_level){scene, rooms}, &verdict, &err));
    MUST(hx_audit_rooms(auditor, (hx_level){scene, rooms}, 0, SIZE_MAX, &verdict, &err));
    used.judging = (double)bytes.peak - used.scene - used.rooms;
    hx_verdict_release(&verdict);
    hx_auditor_destroy(auditor);
    hx_rooms_destroy(rooms);
    hx_scene_destroy(scene);
    return used;
}

static void print_share(const char *subject, figures bytes, const char *note)
{
    print_row((table_row){"Memory for 2,000 rooms", subject, "for 200", bytes, 1e-6, "MB", {0, 0}},
              "%s", note);
}

void bench_audit_memory(workload_list loads)
{
    (void)loads;
    const shares few = weigh(FEW_ROOMS), many = weigh(MANY_ROOMS);
    print_share("the scene", (figures){many.scene, few.scene}, "as loaded");
    print_share("finding its rooms", (figures){many.finding, few.finding}, "at most");
    print_share("its rooms", (figures){many.rooms, few.rooms}, "kept while judging");
    print_share("judging", (figures){many.judging, few.judging}, "at most, for each thread");
}

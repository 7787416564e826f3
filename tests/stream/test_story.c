/* The parts of a stream that need no program: cutting it up, its timing and its growth. */
#include "cmd/commands/stream/story.h"
#include "formats/stream.h"
#include "render/base/fixed.h"
#include "render/base/hash.h"
#include "render/scene/moment.h"
#include "tests/stream/fixture.h"
#include "tests/support/allocator.h"

enum { TICK = HX_SECOND / 10 };

typedef struct teller {
    hx_options options;
    hx_claims claims;
    hx_story story;
    test_allocator counter;
    hx_error err;
} teller;

/* Empties the buffer. */
static hx_status tell(teller *self, hx_micros now, hx_buffer *line)
{
    const hx_file message = {"game:1", hx_buffer_bytes(line)};
    const hx_status status = hx_story_take(&self->story, &message, now, &self->err);
    hx_buffer_release(line);
    *line = (hx_buffer){0};
    return status;
}

static int begin(void **state)
{
    teller *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->options = hx_options_defaults();
    self->options.import.allocator = allocator_start(&self->counter, 0);
    self->story = (hx_story){.options = &self->options, .claims = &self->claims};
    hx_buffer line = {0};
    put(&line, HALL);
    assert_ok(tell(self, 0, &line), self->err);
    *state = self;
    return 0;
}

static int end(void **state)
{
    teller *self = *state;
    hx_story_release(&self->story);
    hx_claims_release(&self->claims);
    assert_int_equal(self->counter.live_blocks, 0);
    free(self);
    return 0;
}

static hx_status tell_busy_tick(teller *self, int tick)
{
    hx_buffer line = {0};
    put(&line,
        "{\"time\": %d, \"sounds\": [{\"at\": [2, 2, 0]}, {\"id\": \"bang %d\", \"at\": [2, 2, "
        "0]}],"
        "\"particles\": [{\"at\": [2, 2, 0]}], \"events\": [\"damage\"], \"paused\": %s, "
        "\"loot\": [{\"id\": \"coin %d\", \"at\": [3, 3, 0]}], \"remove\": [\"coin %d\"], "
        "\"doors\": [{\"id\": \"door-1\", \"open\": %s}], \"boxes\": [{\"from\": [1, 1, 0], "
        "\"to\": [2, 2, 1], \"material\": \"%s\"}]}",
        tick * 60, tick, tick % 2 ? "true" : "false", tick, tick, tick % 2 ? "true" : "false",
        tick % 2 ? "air" : "wood");
    return tell(self, 0, &line);
}

static void hours_of_ticks_cost_the_same_throughout(void **state)
{
    teller *self = *state;
    size_t early_bytes = 0, early_blocks = 0;
    for (int tick = 1; tick <= 1000; tick++) {
        self->counter.bytes_asked = 0;
        assert_ok(tell_busy_tick(self, tick), self->err);
        if (tick == 200) {
            early_bytes = self->counter.bytes_asked;
            early_blocks = self->counter.live_blocks;
        }
    }
    assert_true(early_bytes > 0);
    assert_int_equal(self->counter.bytes_asked, early_bytes);
    assert_int_equal(self->counter.live_blocks, early_blocks);
    const hx_scene *scene = self->story.page.scene;
    assert_true(hx_scene_find_thing(scene, "sound-1000") >= 0);
    assert_true(hx_scene_find_thing(scene, "sound-990") < 0);
    assert_true(hx_scene_find_thing(scene, "bang 960") >= 0);
    assert_true(hx_scene_find_thing(scene, "bang 900") < 0);
}

static void a_tick_that_runs_out_of_memory_changes_nothing(void **state)
{
    teller *self = *state;
    assert_ok(tell_busy_tick(self, 1), self->err);
    const hx_scene *before = self->story.page.scene;
    const size_t blocks = self->counter.live_blocks;
    for (size_t call = 1;; call++) {
        self->counter.failing_call = self->counter.calls + call;
        const hx_status status = tell_busy_tick(self, 2);
        if (status == HX_OK) {
            assert_true(self->counter.calls < self->counter.failing_call);
            break;
        }
        assert_int_equal(status, HX_ERROR_MEMORY);
        assert_ptr_equal(self->story.page.scene, before);
        assert_int_equal(self->counter.live_blocks, blocks);
    }
}

static void an_edit_that_the_world_cannot_hold_is_refused_with_its_tick(void **state)
{
    teller *self = *state;
    hx_buffer line = {0};
    put(&line, "{\"hexrender\": 1, \"voxels\": {\"size\": [20, 20, 1]}, \"materials\": {");
    for (int i = 0; i < HX_BLOCK_PALETTE; i++) {
        put(&line, "%s\"m%d\": {}", i > 0 ? ", " : "", i);
    }
    put(&line, "}}");
    assert_ok(tell(self, 0, &line), self->err);
    put(&line, "{\"time\": 1, \"boxes\": [");
    for (int i = 0; i < HX_BLOCK_PALETTE; i++) {
        put(&line, "%s{\"from\": [%d, %d, 0], \"to\": [%d, %d, 1], \"material\": \"m%d\"}",
            i > 0 ? ", " : "", i % 20, i / 20, i % 20 + 1, i / 20 + 1, i);
    }
    put(&line, "]}");
    assert_int_equal(tell(self, 0, &line), HX_ERROR_LIMIT);
    assert_non_null(strstr(self->err.message, "game:1: over 256 materials"));
}

static hx_fixed player_x(const teller *self, hx_micros now)
{
    const hx_page *page = &self->story.page;
    return hx_scene_pose(page->scene, (hx_time){hx_page_time(page, now), HX_SECOND}).at.x;
}

/* The player goes a metre east at each tick. */
static void tell_step(teller *self, int tick, hx_micros now)
{
    hx_buffer line = {0};
    put(&line, "{\"time\": %d.%d, \"player\": {\"at\": [%d.5, 1, 0]}}", tick / 10, tick % 10,
        4 + tick);
    const hx_fixed before = player_x(self, now);
    assert_ok(tell(self, now, &line), self->err);
    assert_int_equal(player_x(self, now), before);
}

static void live_motion_never_jumps_and_never_falls_far_behind(void **state)
{
    teller *self = *state;
    self->story.is_live = true;
    uint32_t seed = 1;
    int tick = 1;
    for (; tick <= 100; tick++) {
        const hx_micros now = (hx_micros)tick * TICK + hx_random_between(&seed, 0, TICK / 10);
        assert_true(tick < 30 || player_x(self, now) < player_x(self, now + 1000));
        tell_step(self, tick, now);
        assert_in_range(hx_scene_last_tick(self->story.page.scene) - now, TICK, 3 * TICK / 2);
    }
    /* A minute of silence, and then a burst. */
    const hx_micros later = 70 * (hx_micros)HX_SECOND;
    for (; tick <= 200; tick++) {
        tell_step(self, tick, later);
    }
    assert_int_equal(player_x(self, later + HX_SECOND / 2), HX_FIXED(204.5));
}

static void a_live_sound_starts_with_its_tick_and_a_day_is_the_limit(void **state)
{
    teller *self = *state;
    self->story.is_live = true;
    hx_buffer line = {0};
    put(&line, "{\"time\": 900, \"sounds\": [{\"at\": [1, 1, 1], \"time\": 901}]}");
    assert_ok(tell(self, HX_SECOND, &line), self->err);
    const hx_scene *scene = self->story.page.scene;
    const hx_micros arrival = hx_scene_last_tick(scene);
    assert_in_range(arrival, HX_SECOND + TICK, HX_SECOND + 2 * TICK);
    const size_t sound = (size_t)hx_scene_find_thing(scene, "sound-1");
    assert_int_equal(hx_scene_presence(scene, sound, arrival).state->time, arrival + HX_SECOND);
    put(&line, "{\"time\": 901}");
    assert_int_equal(tell(self, (hx_micros)2 * HX_MAX_SECONDS * HX_SECOND, &line), HX_ERROR_LIMIT);
}

/* A hash of the messages and errors, when the bytes come so many at a time. */
static uint64_t split(hx_bytes stream, size_t piece, size_t *messages)
{
    hx_splitter splitter = {.label = "game"};
    hx_error err;
    uint64_t hash = 0;
    for (size_t at = 0;;) {
        hx_file message;
        if (hx_splitter_next(&splitter, at == stream.size, &message, &err) != HX_OK) {
            hash = hx_hash_bytes(err.message, strlen(err.message), hash);
        } else if (message.bytes.size > 0) {
            hash = hx_hash_bytes(message.bytes.data, message.bytes.size,
                                 hash + (uint64_t)splitter.line);
            ++*messages;
        } else if (at < stream.size) {
            const size_t size = piece < stream.size - at ? piece : stream.size - at;
            assert_ok(hx_splitter_add(&splitter, (hx_bytes){stream.data + at, size}, &err), err);
            at += size;
        } else {
            break;
        }
    }
    hx_splitter_release(&splitter);
    return hash;
}

static void damaged_streams_are_cut_alike_however_they_arrive(void **state)
{
    teller *self = *state;
    hx_buffer stream = {0}, records = {0};
    for (int i = 0; i < 3; i++) {
        put_record(&records, "MOVE", (int32_t[]){'\n', '{', 0}, 3, "player");
        put_record(&records, "FILL", (int32_t[]){1, 1, 0, 2, 2, 1}, 6, "wood");
        put_packed_tick(&stream, 0, &records);
        put(&stream, "{\"time\": 0}\r\n\n");
    }
    size_t messages = 0;
    (void)split(hx_buffer_bytes(&stream), 1, &messages);
    assert_int_equal(messages, 6);
    for (uint32_t seed = 0, round = 0; round < 2000; round++) {
        uint8_t *byte = &stream.data[hx_random_between(&seed, 0, (int32_t)stream.size - 1)];
        const uint8_t kept = *byte;
        *byte = (uint8_t)hx_random_between(&seed, 0, UINT8_MAX);
        assert_int_equal(split(hx_buffer_bytes(&stream), 1 + round % 7, &messages),
                         split(hx_buffer_bytes(&stream), stream.size, &messages));
        if (byte >= stream.data + 16 && byte < stream.data + stream.data[4]) {
            const hx_file first = {"game:1", {stream.data, stream.data[4]}};
            assert_true(hx_story_take(&self->story, &first, 0, &self->err) == HX_OK ||
                        strncmp(self->err.message, "game:1: records[", 16) == 0);
        }
        *byte = kept;
    }
    hx_buffer_release(&stream);
}

static void an_endless_line_is_refused_once_and_not_kept(void **state)
{
    (void)state;
    static uint8_t noise[1 << 20];
    memset(noise, '{', sizeof noise);
    hx_splitter splitter = {.label = "game"};
    hx_file message;
    hx_error err;
    int refusals = 0;
    for (int i = 0; i < HX_MAX_MESSAGE_MIB + 3; i++) {
        assert_ok(hx_splitter_add(&splitter, (hx_bytes){noise, sizeof noise}, &err), err);
        refusals += hx_splitter_next(&splitter, false, &message, &err) == HX_ERROR_LIMIT;
    }
    assert_int_equal(refusals, 1);
    assert_ok(hx_splitter_add(&splitter, (hx_bytes){(const uint8_t *)"\n{}\n", 4}, &err), err);
    assert_ok(hx_splitter_next(&splitter, false, &message, &err), err);
    assert_string_equal(message.path, "game:2");
    assert_int_equal(message.bytes.size, 2);
    assert_true(splitter.buffer.capacity < sizeof noise);
    hx_splitter_release(&splitter);
}

#define STORY_TEST(test) cmocka_unit_test_setup_teardown(test, begin, end)

static void a_missing_file_is_remembered_once(void **state)
{
    teller *self = *state;
    for (int i = 0; i < 3; i++) {
        hx_buffer line = {0};
        put(&line, "{\"hexrender\": 1, \"import\": \"no such model.vox\"}");
        assert_int_equal(tell(self, 0, &line), HX_ERROR_IO);
    }
    assert_int_equal(self->claims.list.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORY_TEST(hours_of_ticks_cost_the_same_throughout),
        STORY_TEST(a_tick_that_runs_out_of_memory_changes_nothing),
        STORY_TEST(an_edit_that_the_world_cannot_hold_is_refused_with_its_tick),
        STORY_TEST(live_motion_never_jumps_and_never_falls_far_behind),
        STORY_TEST(a_live_sound_starts_with_its_tick_and_a_day_is_the_limit),
        STORY_TEST(a_missing_file_is_remembered_once),
        STORY_TEST(damaged_streams_are_cut_alike_however_they_arrive),
        cmocka_unit_test(an_endless_line_is_refused_once_and_not_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

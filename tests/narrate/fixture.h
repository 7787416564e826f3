/* Scenes by ear, as text. */
#ifndef HX_TESTS_NARRATE_FIXTURE_H
#define HX_TESTS_NARRATE_FIXTURE_H

#include "tests/render/fixture.h"

#include "cmd/commands/play/screenreader_talk.h"

/* Terminates the buffer's text, which then lasts until it next changes. */
static inline char *text_in(hx_buffer *buffer)
{
    assert_done(hx_buffer_append(buffer, "", 1, NULL));
    buffer->size--;
    return (char *)buffer->data;
}

static inline hx_scene *dungeon_of(uint32_t seed, int32_t rooms)
{
    hx_dungeon dungeon;
    assert_done(hx_generate(NULL, seed, rooms, &dungeon, NULL));
    hx_scene *scene = scene_of(dungeon.text);
    hx_dungeon_release(&dungeon);
    return scene;
}

/* A game, and its last reply. */
typedef struct game {
    hx_talk talk;
    hx_buffer reply;
} game;

static inline char *keep_reply(game *played, hx_bytes reply)
{
    played->reply.size = 0;
    assert_done(hx_buffer_append(&played->reply, reply.data, reply.size, NULL));
    return text_in(&played->reply);
}

/* Takes over the scene. */
static inline char *game_begin(game *played, hx_scene *scene)
{
    hx_error err;
    hx_bytes reply;
    *played = (game){0};
    assert_ok(hx_guide_create(scene, (hx_pose){0}, (hx_step_watcher){0}, &played->talk.guide, &err),
              err);
    hx_scene_destroy(scene);
    assert_ok(hx_talk_begin(&played->talk, &reply, &err), err);
    return keep_reply(played, reply);
}

static inline char *type(game *played, const char *line)
{
    hx_error err;
    hx_bytes reply;
    assert_ok(hx_talk_reply(&played->talk, line, &reply, &err), err);
    return keep_reply(played, reply);
}

static inline void game_end(game *played)
{
    hx_talk_release(&played->talk);
    hx_buffer_release(&played->reply);
}

static inline void assert_holds(const char *text, const char *part)
{
    if (strstr(text, part) == NULL) {
        fail_msg("no \"%s\" in:\n%s", part, text);
    }
}

static inline void assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part) != NULL) {
        fail_msg("\"%s\" is in:\n%s", part, text);
    }
}

#endif

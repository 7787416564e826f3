#include "render/pixels/panels.h"

#include <string.h>

#include "render/base/hash.h"
#include "render/pixels/words.h"

const hx_rect hx_playfield = {8, 8, 312, 212};
const hx_rect hx_pane_areas[HX_PANE_COUNT] = {
    [HX_PANE_COMPASS] = {320, 8, 392, 28}, [HX_PANE_MAP] = {320, 36, 392, 108},
    [HX_PANE_KEYS] = {320, 116, 392, 136}, [HX_PANE_STATUS] = {320, 144, 392, 212},
    [HX_PANE_HINTS] = {8, 220, 392, 233},
};

enum { COMPASS_TURN = 192 }; /* pixels */

typedef enum key_state { NO_KEY, KEY_TO_FIND, KEY_TAKEN } key_state;

typedef struct update {
    hx_panels *panels;
    const hx_bitmap *screen;
} update;

/* ---- The border ---- */

static hx_rect grown(hx_rect area, int32_t by)
{
    return (hx_rect){area.left - by, area.top - by, area.right + by, area.bottom + by};
}

static void draw_window(hx_pad whole, hx_rect area)
{
    hx_pad_fill(whole, grown(area, 3), false);
    hx_pad_fill(whole, grown(area, 2), true);
    hx_pad_fill(whole, grown(area, 1), false);
    const hx_rect line = grown(area, 2);
    for (int corner = 0; corner < 4; corner++) {
        hx_pad_dot(whole, corner % 2 == 0 ? line.left : line.right - 1,
                   corner / 2 == 0 ? line.top : line.bottom - 1, false);
    }
}

void hx_panels_draw_border(const hx_bitmap *screen)
{
    const hx_pad whole = {screen, {0, 0, screen->width, screen->height}};
    for (int32_t y = 0; y < screen->height; y++) {
        for (int32_t x = 0; x < screen->width; x++) {
            screen->pixels[y * screen->width + x] = (x + y) % 4 == 0;
        }
    }
    draw_window(whole, hx_playfield);
    for (hx_pane pane = 0; pane < HX_PANE_COUNT; pane++) {
        draw_window(whole, hx_pane_areas[pane]);
    }
}

/* ---- The panels ---- */

/* If the pane does not show that already, clears it for drawing. */
static bool open_pane(update work, hx_pane pane, uint64_t digest, hx_pad *pad)
{
    digest |= 1;
    if (work.panels->digests[pane] == digest) {
        return false;
    }
    work.panels->digests[pane] = digest;
    work.panels->redrawn |= 1u << pane;
    *pad = (hx_pad){work.screen, hx_pane_areas[pane]};
    hx_pad_fill(*pad, (hx_rect){0, 0, hx_pad_width(*pad), hx_pad_height(*pad)}, false);
    return true;
}

static void update_compass(update work, hx_angle heading)
{
    static const char *const pointer[] = {"..#..", ".###.", "#####", NULL};
    const int32_t shift = (int32_t)(((uint64_t)heading * COMPASS_TURN + (1u << 31)) >> 32);
    hx_pad pad;
    if (!open_pane(work, HX_PANE_COMPASS, 2 * (uint64_t)shift, &pad)) {
        return;
    }
    const int32_t middle = hx_pad_width(pad) / 2, point = COMPASS_TURN / 8;
    for (int32_t x = -point; x < hx_pad_width(pad) + point; x++) {
        const int32_t bearing = (x - middle + shift + COMPASS_TURN) % COMPASS_TURN;
        static const char *const names[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
        const char *name = bearing % point == 0 ? names[bearing / point] : "";
        const hx_small_font *font = strlen(name) == 1 ? &hx_font_6x10 : &hx_font_5x8;
        for (int32_t i = 0; name[i] != '\0'; i++) {
            const hx_site corner = {x + i * font->width - (name[1] == '\0' && i == 0 ? 2 : 4),
                                    11 - font->height};
            hx_pad_letter(pad, font, (uint8_t)name[i], corner, true);
        }
        if (bearing % (point / 4) == 0) {
            hx_pad_fill(pad, (hx_rect){x, bearing % point == 0 ? 11 : 13, x + 1, 15}, true);
        }
    }
    hx_pad_icon(pad, pointer, (hx_site){middle - 2, 16});
}

static bool is_key(const hx_scene *scene, size_t thing)
{
    return scene->things.items[thing].kind == HX_THING_LOOT &&
           scene->things.items[thing].lock != NULL;
}

static void find_keys(hx_panels *panels, const hx_moment *moment)
{
    panels->first_key = panels->end_key = 0;
    for (size_t i = 0; i < moment->scene->opening_things; i++) {
        if (is_key(moment->scene, i)) {
            panels->first_key = panels->end_key == 0 ? i : panels->first_key;
            panels->end_key = i + 1;
        }
    }
}

/* A key that has left the scene has been taken. A secret one is not given away before that. */
static key_state state_of_key(const hx_moment *moment, size_t thing)
{
    const hx_scene *scene = moment->scene;
    const hx_thing *state = hx_scene_presence(scene, thing, moment->now).state;
    if (state != NULL) {
        return state->secret ? NO_KEY : KEY_TO_FIND;
    }
    const bool was_there = thing < scene->opening_things || !hx_scene_has_ticks_for(scene, thing) ||
                           scene->keyframes.items[scene->first_keyframe[thing]].time <= moment->now;
    return was_there ? KEY_TAKEN : NO_KEY;
}

/* Adds those that show to the `count` slots that are filled, and gives the new count. */
static int32_t list_keys(const hx_moment *moment, size_t first, size_t end,
                         uint8_t states[HX_KEY_SLOTS], int32_t count)
{
    for (size_t i = first; i < end && count < HX_KEY_SLOTS; i++) {
        states[count] = (uint8_t)(is_key(moment->scene, i) ? state_of_key(moment, i) : NO_KEY);
        count += states[count] != NO_KEY;
    }
    return count;
}

static void update_keys(update work, const hx_moment *moment)
{
    static const char *const icons[][15] = {
        [NO_KEY] = {"", "", "", "", "", "", "   #"},
        [KEY_TO_FIND] = {"  ###", " #   #", "#     #", "#     #", " #   #", "  ###", "   #", "",
                         "   #", "", "   # #", "", "   # #"},
        [KEY_TAKEN] = {"  ###", " #####", "### ###", "##   ##", "### ###", " #####", "  ###",
                       "  ##", "  ##", "  #####", "  ####", "  ##", "  #####"}};
    uint8_t states[HX_KEY_SLOTS] = {0};
    const int32_t count =
        list_keys(moment, work.panels->first_key, work.panels->end_key, states, 0);
    (void)list_keys(moment, moment->scene->opening_things, moment->scene->things.count, states,
                    count);
    hx_pad pad;
    if (open_pane(work, HX_PANE_KEYS, hx_hash_bytes(states, sizeof states, 0), &pad)) {
        for (int32_t i = 0; i < HX_KEY_SLOTS; i++) {
            hx_pad_icon(pad, icons[states[i]], (hx_site){4 + 14 * i, 3});
        }
    }
}

static uint64_t hash_text(const char *text, uint64_t hash)
{
    return text != NULL ? hx_hash_bytes(text, strlen(text) + 1, hash) : hash + 2;
}

static void draw_tally(hx_pad pad, const char *label, int32_t count, int32_t top)
{
    char line[] = "           0";
    for (size_t i = 0; label[i] != '\0'; i++) {
        line[i] = label[i];
    }
    for (size_t place = sizeof line - 2; count > 0; count /= 10, place--) {
        line[place] = (char)('0' + count % 10);
    }
    hx_pad_centre(pad, &hx_font_5x8, line, top);
}

/* What is in view, then the player's state and what is held. */
static void update_status(update work, const hx_moment *moment, const hx_thing *held,
                          const hx_roll *roll)
{
    const hx_scene *scene = moment->scene;
    const hx_thing *player =
        scene->player >= 0 ? hx_scene_presence(scene, (size_t)scene->player, moment->now).state
                           : NULL;
    const char *lines[3] = {player != NULL ? hx_posture_names[player->posture] : NULL, NULL,
                            held != NULL ? held->name : NULL};
    for (hx_condition condition = HX_CURSED + 1; player != NULL && condition-- > HX_BURNING;) {
        lines[1] =
            (player->conditions >> condition & 1) != 0 ? hx_condition_names[condition] : lines[1];
    }
    int32_t counts[HX_ROLE_EXIT + 1] = {0};
    for (size_t i = 0; i < roll->count; i++) {
        counts[roll->items[i].role]++;
    }
    uint64_t digest = hx_hash_bytes(&counts[HX_ROLE_THREAT], 3 * sizeof counts[0], 0);
    for (size_t i = 0; i < HX_COUNT(lines); i++) {
        digest = hash_text(lines[i], digest);
    }
    hx_pad pad;
    if (!open_pane(work, HX_PANE_STATUS, digest, &pad)) {
        return;
    }
    draw_tally(pad, "threats", counts[HX_ROLE_THREAT], 3);
    draw_tally(pad, "loot", counts[HX_ROLE_LOOT], 12);
    draw_tally(pad, "exits", counts[HX_ROLE_EXIT], 21);
    for (int32_t x = 6; x < hx_pad_width(pad) - 6; x += 2) {
        hx_pad_dot(pad, x, 32, true);
    }
    int32_t top = 37;
    for (size_t i = 0; i < HX_COUNT(lines); i++) {
        hx_pad_centre(pad, &hx_font_5x8, lines[i], top);
        top += lines[i] != NULL ? 10 : 0;
    }
}

static void update_hints(update work, const hx_scene *scene, hx_ribbon *ribbon)
{
    const hx_small_font *font = &hx_font_6x10;
    const hx_rect area = hx_pane_areas[HX_PANE_HINTS];
    const int32_t most = (area.right - area.left) / font->width - 1;
    hx_hint_line line = hx_hint_line_of(ribbon, most);
    if (ribbon->count == 0) {
        line.text = hx_words_of(scene->settings.name, most);
    }
    const size_t length = (size_t)line.text.length;
    hx_pad pad;
    if (!open_pane(work, HX_PANE_HINTS,
                   hx_hash_bytes(line.text.glyphs, length * sizeof line.text.glyphs[0],
                                 hx_hash_bytes(line.lit, length, 0)),
                   &pad)) {
        return;
    }
    const int32_t left = (hx_pad_width(pad) - line.text.length * font->width) / 2;
    for (int32_t i = 0; i < line.text.length; i++) {
        const int32_t x = left + i * font->width;
        if (line.lit[i]) {
            hx_pad_fill(pad,
                        (hx_rect){i > 0 && line.lit[i - 1] ? x : x - 2, 1, x + font->width + 1, 12},
                        true);
        }
        hx_pad_letter(pad, font, line.text.glyphs[i], (hx_site){x, 2}, !line.lit[i]);
    }
}

void hx_panels_follow(hx_panels *panels, const hx_moment *moment)
{
    panels->knows_world &= !moment->scene_changed && moment->changed_count == 0;
    if (moment->scene_changed) {
        find_keys(panels, moment);
    }
}

void hx_panels_update(hx_panels *panels, const hx_canvas *canvas, hx_cues *cues,
                      const hx_roll *roll, const hx_bitmap *screen)
{
    const update work = {panels, screen};
    const hx_stage *stage = canvas->stage;
    hx_pad pad;
    panels->redrawn = 0;
    update_compass(work, stage->placement->plan.heading);
    hx_minimap_survey(&panels->map, stage, roll, !panels->knows_world);
    panels->knows_world = true;
    if (open_pane(work, HX_PANE_MAP, hx_hash_bytes(&panels->map, sizeof panels->map, 0), &pad)) {
        hx_minimap_draw(&panels->map, pad);
    }
    update_keys(work, stage->moment);
    update_status(work, stage->moment, cues->ribbon.held, roll);
    update_hints(work, stage->moment->scene, &cues->ribbon);
}

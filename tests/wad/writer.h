/* Writes WADs. A map is a row of square rooms, 128 units each, that runs east from zero. */
#ifndef HX_TESTS_WAD_WRITER_H
#define HX_TESTS_WAD_WRITER_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/buffer.h"
#include "formats/import/wad/level.h"
#include "tests/support/test.h"

enum { ROOM = 128, MOST_ROOMS = 8, MOST_ITEMS = 12, EVERY_SKILL = 7, MULTIPLAYER = 16 };

typedef struct wad_writer {
    hx_buffer content, directory;
    size_t lump_start;
} wad_writer;

static inline void put_bytes(hx_buffer *out, const void *bytes, size_t size)
{
    assert_int_equal(hx_buffer_append(out, bytes, size, NULL), HX_OK);
}

static inline void put_number(hx_buffer *out, int64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        put_bytes(out, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    }
}

static inline void put_list(hx_buffer *out, size_t size, const int32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_number(out, values[i], size);
    }
}

/* Numbers of `size` bytes each. */
#define PUT(wad, size, ...) \
    put_list(&(wad)->content, size, (int32_t[]){__VA_ARGS__}, sizeof(int32_t[]){__VA_ARGS__} / 4)

static inline void put_name(hx_buffer *out, const char *name)
{
    char padded[HX_WAD_NAME_BYTES + 1] = "";
    (void)snprintf(padded, sizeof padded, "%s", name);
    put_bytes(out, padded, HX_WAD_NAME_BYTES);
}

HX_PRINTF(2) static inline void put_text(wad_writer *wad, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    put_bytes(&wad->content, text, (size_t)vsnprintf(text, sizeof text, format, arguments));
    va_end(arguments);
}

/* Makes a lump of what has been put since the last. */
static inline void end_lump(wad_writer *wad, const char *name)
{
    put_number(&wad->directory, 12 + (int64_t)wad->lump_start, 4);
    put_number(&wad->directory, (int64_t)(wad->content.size - wad->lump_start), 4);
    put_name(&wad->directory, name);
    wad->lump_start = wad->content.size;
}

/* Gives the file, and leaves the writer empty. */
static inline hx_buffer finish_wad(wad_writer *wad)
{
    hx_buffer file = {0};
    put_bytes(&file, "PWAD", 4);
    put_number(&file, (int64_t)wad->directory.size / 16, 4);
    put_number(&file, 12 + (int64_t)wad->content.size, 4);
    put_bytes(&file, wad->content.data, wad->content.size);
    put_bytes(&file, wad->directory.data, wad->directory.size);
    hx_buffer_release(&wad->content);
    hx_buffer_release(&wad->directory);
    *wad = (wad_writer){0};
    return file;
}

/* The line to a room's east faces that room, and has the next one behind it. */
typedef struct room {
    int32_t floor, ceiling, special, tag;
    struct {
        int32_t special, tag, flags, lock;
        const char *middle;
        int32_t second_argument; /* in the Hexen layout */
    } east;
    const char *ceiling_flat;
    int32_t dimmed; /* from the usual light, in the binary layouts */
} room;

typedef struct item {
    int32_t type, x, flags, angle, tag;
} item;

typedef struct map_sketch {
    size_t room_count;
    room rooms[MOST_ROOMS];
    item items[MOST_ITEMS]; /* up to the first of type 0 */
} map_sketch;

static inline void put_things(wad_writer *wad, const map_sketch *map, hx_wad_layout layout)
{
    for (const item *it = map->items; it->type != 0; it++) {
        const int32_t skills = it->flags & EVERY_SKILL;
        const bool alone = (it->flags & MULTIPLAYER) == 0;
        if (layout == HX_WAD_DOOM) {
            PUT(wad, 2, it->x, ROOM / 2, it->angle, it->type, it->flags);
        } else if (layout == HX_WAD_HEXEN) {
            PUT(wad, 2, it->tag, it->x, ROOM / 2, 0, it->angle, it->type, skills | alone << 8, 0, 0,
                0);
        } else {
            put_text(wad, "thing//%d\n{x=%d.0; Y = 64; angle=%d; type=0x%x; id=%d; single=%s;",
                     it->type, it->x, it->angle, (unsigned)it->type, it->tag,
                     alone ? "TRUE" : "false");
            for (int skill = 1; skill <= 5; skill++) {
                put_text(wad, "skill%d=%s;", skill,
                         (skills >> (skill < 3   ? 0
                                     : skill > 3 ? 2
                                                 : 1) &
                          1) != 0
                             ? "true"
                             : "false");
            }
            put_text(wad, "comment=\"a \\\" } b\";}\r\n");
        }
    }
}

/* Its sides are numbered as it is, twice over. */
static inline void put_line(wad_writer *wad, hx_wad_layout layout, int32_t number, int32_t from,
                            int32_t to, const room *acting, bool has_back)
{
    const int32_t special = acting->east.special, tag = acting->east.tag,
                  flags = acting->east.flags;
    const int32_t back = has_back ? 2 * number + 1 : -1;
    if (layout == HX_WAD_DOOM) {
        PUT(wad, 2, from, to, flags, special, tag, 2 * number, back);
    } else if (layout == HX_WAD_HEXEN) {
        PUT(wad, 2, from, to, flags, special | tag << 8, acting->east.second_argument,
            acting->east.lock, 2 * number, back);
    } else {
        put_text(wad,
                 "linedef /* } */ {v1=%d;v2=%d;special=%d;arg0=%d;arg3=%d;sidefront=%d;sideback=%d;"
                 "blocking=%s;secret=%s;}\n",
                 from, to, special, tag, acting->east.lock, 2 * number, back,
                 (flags & HX_WAD_IMPASSABLE) != 0 ? "true" : "false",
                 (flags & HX_WAD_DISGUISED) != 0 ? "true" : "false");
    }
}

/* Room r has the lines 3r (north), 3r + 1 (east) and 3r + 2 (south). The last line is the west end.
 */
static inline void put_lines(wad_writer *wad, const map_sketch *map, hx_wad_layout layout)
{
    const int32_t count = (int32_t)map->room_count;
    const room plain = {0};
    for (int32_t r = 0; r < count; r++) {
        put_line(wad, layout, 3 * r, 2 * r + 1, 2 * r + 3, &plain, false);
        put_line(wad, layout, 3 * r + 1, 2 * r + 3, 2 * r + 2, &map->rooms[r], r + 1 < count);
        put_line(wad, layout, 3 * r + 2, 2 * r + 2, 2 * r, &plain, false);
    }
    put_line(wad, layout, 3 * count, 0, 1, &plain, false);
}

static inline void put_sides(wad_writer *wad, const map_sketch *map, hx_wad_layout layout)
{
    for (size_t side = 0; side < 6 * map->room_count + 2; side++) {
        const size_t r = side / 6 % map->room_count;
        const bool is_opening = side % 6 / 2 == 1 && r + 1 < map->room_count;
        const char *hung = map->rooms[r].east.middle, *middle = !is_opening    ? "WALL"
                                                                : hung != NULL ? hung
                                                                               : "-";
        const int32_t sector = (int32_t)r + (is_opening && side % 2 == 1);
        if (layout == HX_WAD_UDMF) {
            put_text(wad,
                     "sidedef{sector=%d;texturetop=\"wall\";texturebottom=\"WALL\";texturemiddle="
                     "\"%s\";}\n",
                     sector, middle);
            continue;
        }
        PUT(wad, 2, 0, 0);
        put_name(&wad->content, "wall");
        put_name(&wad->content, "WALL");
        put_name(&wad->content, middle);
        PUT(wad, 2, sector);
    }
}

static inline void put_vertices(wad_writer *wad, const map_sketch *map, hx_wad_layout layout)
{
    for (int32_t i = 0; i < 2 * (int32_t)map->room_count + 2; i++) {
        if (layout == HX_WAD_UDMF) {
            put_text(wad, "vertex{x=%d.000;y=%de0;}\n", i / 2 * ROOM, i % 2 * ROOM);
        } else {
            PUT(wad, 2, i / 2 * ROOM, i % 2 * ROOM);
        }
    }
}

static inline void put_sectors(wad_writer *wad, const map_sketch *map, hx_wad_layout layout)
{
    for (const room *r = map->rooms; r < map->rooms + map->room_count; r++) {
        const char *ceiling = r->ceiling_flat != NULL ? r->ceiling_flat : "GROUND";
        if (layout == HX_WAD_UDMF) {
            put_text(wad,
                     "sector{heightfloor=%d;heightceiling=%d;texturefloor=\"GROUND\";"
                     "textureceiling=\"%s\";special=%d;id=%d;}\n",
                     r->floor, r->ceiling, ceiling, r->special, r->tag);
            continue;
        }
        PUT(wad, 2, r->floor, r->ceiling);
        put_name(&wad->content, "GROUND");
        put_name(&wad->content, ceiling);
        PUT(wad, 2, 160 - r->dimmed, r->special, r->tag);
    }
}

/* `space` is a UDMF map's namespace. */
static inline void put_map(wad_writer *wad, const char *name, const map_sketch *map,
                           hx_wad_layout layout, const char *space)
{
    static void (*const tables[])(wad_writer *, const map_sketch *, hx_wad_layout) = {
        put_things, put_lines, put_sides, put_vertices, put_sectors};
    static const char *const names[] = {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"};
    end_lump(wad, name);
    if (layout == HX_WAD_UDMF) {
        put_text(wad, "\xEF\xBB\xBFnamespace = \"%s\";\nunknown { a = 1; }\n", space);
    }
    for (size_t i = 0; i < HX_COUNT(tables); i++) {
        tables[i](wad, map, layout);
        if (layout != HX_WAD_UDMF) {
            end_lump(wad, names[i]);
        }
    }
    if (layout == HX_WAD_UDMF) {
        end_lump(wad, "TEXTMAP");
    }
    if (layout != HX_WAD_DOOM) {
        end_lump(wad, "BEHAVIOR");
    }
}

enum { DARK = 1, RED, GREEN, BLUE, WHITE };

/* One colour, with nothing below `rows`. */
static inline void put_patch(wad_writer *wad, const char *name, int32_t width, int32_t rows,
                             int32_t color)
{
    PUT(wad, 2, width, ROOM, 0, 0);
    for (int32_t x = 0; x < width; x++) {
        PUT(wad, 4, 8 + 4 * width);
    }
    PUT(wad, 1, 0, rows, 0);
    for (int32_t y = 0; y < rows; y++) {
        PUT(wad, 1, color);
    }
    PUT(wad, 1, 0, 255);
    end_lump(wad, name);
}

static inline void put_flat(wad_writer *wad, const char *name, int32_t color)
{
    end_lump(wad, "FF_START");
    for (int i = 0; i < 64 * 64; i++) {
        PUT(wad, 1, color);
    }
    end_lump(wad, name);
    end_lump(wad, "FF_END");
}

/* WALL is red with a green left half, BARS has its lower half cut away, SKY1 is blue and the flat
 * GROUND is dark. */
static inline void put_art(wad_writer *wad)
{
    PUT(wad, 1, 0, 0, 0, 34, 34, 34, 240, 0, 0, 0, 240, 0, 0, 0, 240, 220, 220, 220);
    for (int i = WHITE + 1; i < 256; i++) {
        PUT(wad, 1, 0, 0, 0);
    }
    end_lump(wad, "PLAYPAL");
    static const char *const patches[] = {"PRED", "pgreen", "PHALF", "PBLUE"};
    PUT(wad, 4, 4);
    for (size_t i = 0; i < HX_COUNT(patches); i++) {
        put_name(&wad->content, patches[i]);
    }
    end_lump(wad, "PNAMES");
    PUT(wad, 4, 3, 16, 58, 90);
    put_name(&wad->content, "WALL");
    PUT(wad, 2, 0, 0, ROOM, ROOM, 0, 0, 2, 0, 0, 0, 0, 0, -8, 0, 1, 0, 0);
    put_name(&wad->content, "BARS");
    PUT(wad, 2, 0, 0, ROOM, ROOM, 0, 0, 1, 0, 0, 2, 0, 0);
    put_name(&wad->content, "SKY1");
    PUT(wad, 2, 0, 0, ROOM, ROOM, 0, 0, 1, 0, 0, 3, 0, 0);
    end_lump(wad, "TEXTURE1");
    put_patch(wad, "PRED", ROOM + 9, ROOM, RED);
    put_patch(wad, "PGREEN", ROOM / 2 + 8, ROOM, GREEN);
    put_patch(wad, "PHALF", ROOM, ROOM / 2, WHITE);
    put_patch(wad, "PBLUE", ROOM, ROOM, BLUE);
    put_flat(wad, "GROUND", DARK);
}

#endif

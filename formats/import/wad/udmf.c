/* The text layout: `key = value;` statements, and named blocks of them. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/import/wad/game.h"
#include "formats/text.h"

enum { WORD_BYTES = 64, FARTHEST_UNITS = 32768 };

typedef struct word {
    char text[WORD_BYTES]; /* cut short if it must be */
} word;

typedef struct scanner {
    const hx_lump *lump;
    hx_bytes text;
    size_t at;
    hx_error *err;
} scanner;

typedef enum value_type { WHOLE, LENGTH, NAME, FLAG } value_type;

/* A table of these ends with one that has no key. */
typedef struct field {
    const char *key;
    size_t offset;
    value_type type;
    int32_t bit;
} field;

static const field vertex_fields[] = {
    {"x", offsetof(hx_wad_vertex, x), LENGTH, 0},
    {"y", offsetof(hx_wad_vertex, y), LENGTH, 0},
    {0},
};

#define LINE(key, member, type, bit) \
    { \
        key, offsetof(hx_wad_line, member), type, bit \
    }
static const field line_fields[] = {
    LINE("v1", from, WHOLE, 0),
    LINE("v2", to, WHOLE, 0),
    LINE("sidefront", sides[0], WHOLE, 0),
    LINE("sideback", sides[1], WHOLE, 0),
    LINE("special", special, WHOLE, 0),
    LINE("arg0", arguments[0], WHOLE, 0),
    LINE("arg1", arguments[1], WHOLE, 0),
    LINE("arg2", arguments[2], WHOLE, 0),
    LINE("arg3", arguments[3], WHOLE, 0),
    LINE("arg4", arguments[4], WHOLE, 0),
    LINE("blocking", flags, FLAG, HX_WAD_IMPASSABLE),
    LINE("dontpegtop", flags, FLAG, HX_WAD_UPPER_UNPEGGED),
    LINE("dontpegbottom", flags, FLAG, HX_WAD_LOWER_UNPEGGED),
    LINE("secret", flags, FLAG, HX_WAD_DISGUISED),
    {0},
};

#define SIDE(key, member, type) \
    { \
        key, offsetof(hx_wad_side, member), type, 0 \
    }
static const field side_fields[] = {
    SIDE("sector", sector, WHOLE),
    SIDE("offsetx", offset[0], LENGTH),
    SIDE("offsety", offset[1], LENGTH),
    SIDE("texturetop", upper, NAME),
    SIDE("texturebottom", lower, NAME),
    SIDE("texturemiddle", middle, NAME),
    {0},
};

#define SECTOR(key, member, type) \
    { \
        key, offsetof(hx_wad_sector, member), type, 0 \
    }
static const field sector_fields[] = {
    SECTOR("heightfloor", floor, LENGTH),
    SECTOR("heightceiling", ceiling, LENGTH),
    SECTOR("texturefloor", floor_flat, NAME),
    SECTOR("textureceiling", ceiling_flat, NAME),
    SECTOR("lightlevel", light, WHOLE),
    SECTOR("special", special, WHOLE),
    SECTOR("id", tag, WHOLE),
    {0},
};

#define THING(key, member, type, bit) \
    { \
        key, offsetof(hx_wad_thing, member), type, bit \
    }
static const field thing_fields[] = {
    THING("x", x, LENGTH, 0),
    THING("y", y, LENGTH, 0),
    THING("height", height, LENGTH, 0),
    THING("angle", degrees, WHOLE, 0),
    THING("type", type, WHOLE, 0),
    THING("id", tag, WHOLE, 0),
    THING("skill1", presence, FLAG, 1),
    THING("skill2", presence, FLAG, 2),
    THING("skill3", presence, FLAG, 4),
    THING("skill4", presence, FLAG, 8),
    THING("skill5", presence, FLAG, 16),
    THING("single", presence, FLAG, HX_WAD_ALONE),
    {0},
};

static void locate(const scanner *in)
{
    size_t line = 1;
    for (size_t i = 0; i < in->at; i++) {
        line += in->text.data[i] == '\n';
    }
    if (in->err != NULL) {
        const hx_error cause = *in->err;
        hx_error_set(in->err, cause.status, "line %zu: %s", line, cause.message);
    }
    hx_lump_locate(in->err, in->lump, (size_t)(in->text.data - in->lump->bytes.data) + in->at);
}

#define fail(in, status, ...) (hx_error_set((in)->err, status, __VA_ARGS__), locate(in), (status))

/* -1 past the end. */
static int peek(const scanner *in, size_t ahead)
{
    return in->at + ahead < in->text.size ? in->text.data[in->at + ahead] : -1;
}

static bool is_at(const scanner *in, const char pair[2])
{
    return peek(in, 0) == pair[0] && peek(in, 1) == pair[1];
}

static void skip_blanks(scanner *in)
{
    while (peek(in, 0) >= 0) {
        if (is_at(in, "//")) {
            while (peek(in, 0) >= 0 && peek(in, 0) != '\n' && peek(in, 0) != '\r') {
                in->at++;
            }
        } else if (is_at(in, "/*")) {
            for (in->at += 2; peek(in, 0) >= 0 && !is_at(in, "*/");) {
                in->at++;
            }
            in->at += peek(in, 0) >= 0 ? 2 : 0;
        } else if (peek(in, 0) <= ' ') {
            in->at++;
        } else {
            return;
        }
    }
}

static bool take(scanner *in, char mark)
{
    skip_blanks(in);
    const bool found = peek(in, 0) == mark;
    in->at += found;
    return found;
}

/* A key, a number or a keyword; empty if there is none. */
static word take_word(scanner *in)
{
    word found = {""};
    skip_blanks(in);
    for (size_t size = 0; peek(in, 0) > ' ' && strchr("={};\"/", peek(in, 0)) == NULL; in->at++) {
        if (size + 1 < WORD_BYTES) {
            found.text[size++] = (char)peek(in, 0);
        }
    }
    return found;
}

/* Of a path in quotes, only what follows the last slash is kept. */
static hx_status take_value(scanner *in, const word *key, word *value)
{
    if (take(in, '"')) {
        const size_t start = in->at - 1;
        size_t size = 0;
        for (; peek(in, 0) != '"'; in->at++) {
            in->at += peek(in, 0) == '\\';
            if (peek(in, 0) < 0) {
                in->at = start;
                return fail(in, HX_ERROR_SYNTAX, "this quotation mark is never closed");
            }
            value->text[size] = (char)peek(in, 0);
            size = value->text[size] == '/' ? 0 : size + (size + 1 < WORD_BYTES);
        }
        value->text[size] = '\0';
        in->at++;
    } else if (*value = take_word(in), value->text[0] == '\0') {
        return fail(in, HX_ERROR_SYNTAX, "\"%s\" has no value", key->text);
    }
    return take(in, ';')
               ? HX_OK
               : fail(in, HX_ERROR_SYNTAX, "expected \";\" after the value of \"%s\"", key->text);
}

static bool parse_number(const char *text, int64_t scale, int64_t *number)
{
    if (strncasecmp(text, "0x", 2) != 0) {
        return hx_parse_decimal(text, scale, number);
    }
    char *end = NULL;
    const unsigned long long whole = strtoull(text, &end, 16);
    *number = (whole < UINT32_MAX ? (int64_t)whole : UINT32_MAX) * scale;
    return *end == '\0';
}

static hx_status store(scanner *in, const field *place, const word *value, void *record)
{
    void *member = (char *)record + place->offset;
    if (place->type == NAME) {
        *(hx_wad_name *)member = hx_wad_name_of(value->text, strcspn(value->text, "."));
        return HX_OK;
    }
    int32_t *whole = member;
    if (place->type == FLAG) {
        *whole = (*whole & ~place->bit) | (strcasecmp(value->text, "true") == 0 ? place->bit : 0);
        return HX_OK;
    }
    const int64_t scale = place->type == LENGTH ? HX_WAD_UNIT : 1;
    const int64_t most = place->type == LENGTH ? FARTHEST_UNITS : INT32_MAX;
    int64_t number = 0;
    if (!parse_number(value->text, scale, &number) || llabs(number) > most * scale) {
        return fail(in, HX_ERROR_INVALID, "\"%s\" is a number within %lld of zero, not \"%s\"",
                    place->key, (long long)most, value->text);
    }
    *whole = (int32_t)number;
    return HX_OK;
}

static hx_status read_fields(scanner *in, const field *fields, void *record)
{
    while (!take(in, '}')) {
        const word key = take_word(in);
        if (key.text[0] == '\0' || !take(in, '=')) {
            return fail(in, HX_ERROR_SYNTAX, "expected \"key = value;\" or \"}\"");
        }
        word value;
        HX_TRY(take_value(in, &key, &value));
        const field *place = fields;
        while (place->key != NULL && strcasecmp(place->key, key.text) != 0) {
            place++;
        }
        if (place->key != NULL) {
            HX_TRY(store(in, place, &value, record));
        }
    }
    return HX_OK;
}

static hx_status refuse_more(const scanner *in, const char *kind, int most)
{
    return fail(in, HX_ERROR_LIMIT, "a map has at most %d of \"%s\"", most, kind);
}

/* Adds an item with those defaults to the array, and reads the block into it. */
#define READ_ITEM(array, most, fields, ...) \
    ((array).count >= (most) ? refuse_more(in, kind, most) \
     : HX_PUSH(NULL, array, (__VA_ARGS__)) \
         ? read_fields(in, fields, &(array).items[(array).count - 1]) \
         : hx_fail_memory(in->err))

static hx_status read_block(scanner *in, const char *kind, hx_wad_level *level)
{
    if (strcasecmp(kind, "vertex") == 0) {
        return READ_ITEM(level->vertices, HX_WAD_MAX_POINTS, vertex_fields, (hx_wad_vertex){0});
    }
    if (strcasecmp(kind, "linedef") == 0) {
        return READ_ITEM(level->lines, HX_MAX_LINES, line_fields,
                         (hx_wad_line){.sides = {HX_WAD_NO_SIDE, HX_WAD_NO_SIDE}});
    }
    if (strcasecmp(kind, "sidedef") == 0) {
        return READ_ITEM(level->sides, HX_WAD_MAX_POINTS, side_fields, (hx_wad_side){0});
    }
    if (strcasecmp(kind, "sector") == 0) {
        return READ_ITEM(level->sectors, HX_MAX_SECTORS, sector_fields,
                         (hx_wad_sector){.light = 160});
    }
    if (strcasecmp(kind, "thing") == 0) {
        return READ_ITEM(level->things, HX_MAX_THINGS, thing_fields, (hx_wad_thing){0});
    }
    return read_fields(in, &(field){0}, NULL);
}

static void take_namespace(hx_wad_level *level, const char *space)
{
    level->game = HX_WAD_FOR_DOOM;
    for (hx_wad_game game = HX_WAD_FOR_HERETIC; game <= HX_WAD_FOR_STRIFE; game++) {
        level->game = strcasecmp(space, hx_wad_game_name(game)) == 0 ? game : level->game;
    }
    level->hexen_specials = level->game == HX_WAD_FOR_HEXEN ||
                            (level->game == HX_WAD_FOR_DOOM && strcasecmp(space, "doom") != 0 &&
                             strcasecmp(space, "zdoomtranslated") != 0);
}

hx_status hx_wad_read_udmf(const hx_lump *text, hx_wad_level *level, hx_error *err)
{
    scanner in = {text, hx_without_bom(text->bytes), 0, err};
    level->layout = HX_WAD_UDMF;
    for (skip_blanks(&in); peek(&in, 0) >= 0; skip_blanks(&in)) {
        const word key = take_word(&in);
        if (key.text[0] != '\0' && take(&in, '{')) {
            HX_TRY(read_block(&in, key.text, level));
        } else if (key.text[0] != '\0' && take(&in, '=')) {
            word value;
            HX_TRY(take_value(&in, &key, &value));
            if (strcasecmp(key.text, "namespace") == 0) {
                take_namespace(level, value.text);
            }
        } else {
            return fail(&in, HX_ERROR_SYNTAX, "expected \"key = value;\" or \"name {\"");
        }
    }
    return HX_OK;
}

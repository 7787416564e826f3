#include "formats/narrate/sentence.h"

#include <string.h>

#include "formats/report/printer.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

typedef struct sentence {
    hx_printer out;
    hx_buffer *text;
    hx_diction diction;
    const char *joint; /* what goes before the next clause */
} sentence;

static bool is_here(const hx_whither *place)
{
    return (place->given & HX_SAY_DISTANCE) != 0 && place->distance_m < HX_ONE / 2;
}

static size_t sector_of(hx_angle angle, uint64_t sectors)
{
    return (size_t)(((angle * sectors + (1u << 31)) >> 32) % sectors);
}

const char *hx_direction_word(const hx_whither *place, hx_directions directions)
{
    static const char *const relative[] = {"ahead",  "ahead right", "right", "behind right",
                                           "behind", "behind left", "left",  "ahead left"};
    static const char *const compass[] = {"north", "north-east", "east", "south-east",
                                          "south", "south-west", "west", "north-west"};
    static const char *const hours[] = {"12 o'clock", "1 o'clock", "2 o'clock",  "3 o'clock",
                                        "4 o'clock",  "5 o'clock", "6 o'clock",  "7 o'clock",
                                        "8 o'clock",  "9 o'clock", "10 o'clock", "11 o'clock"};
    const hx_angle turn = place->bearing - place->facing;
    return is_here(place)             ? "here"
           : directions == HX_COMPASS ? compass[sector_of(place->bearing, HX_COUNT(compass))]
           : directions == HX_CLOCK   ? hours[sector_of(turn, HX_COUNT(hours))]
                                      : relative[sector_of(turn, HX_COUNT(relative))];
}

static bool is_capital(uint8_t byte)
{
    return byte >= 'A' && byte <= 'Z';
}

/* A word in capitals has no shape to know it by, so it keeps only its first. */
static void lower_shouting(hx_buffer *text, size_t from)
{
    for (size_t i = text->size; i > from + 1; i--) {
        if (is_capital(text->data[i - 1]) && is_capital(text->data[i - 2])) {
            text->data[i - 1] += 'a' - 'A';
        }
    }
}

/* The scene's text, with single spaces between its words. */
static void add_words(sentence *line, const char *words)
{
    static const char blanks[] = " \t\r\n";
    const size_t from = line->text->size;
    hx_buffer tidied = {0};
    hx_printer copy = {hx_buffer_sink(&tidied), line->out.err, line->out.status};
    for (words += strspn(words, blanks); *words != '\0';) {
        const size_t length = strcspn(words, blanks);
        hx_print_bytes(&copy, (hx_bytes){(const uint8_t *)words, length});
        words += length + strspn(words + length, blanks);
        hx_print(&copy, "%s", *words != '\0' ? " " : "");
    }
    hx_print_bytes(&copy, (hx_bytes){(const uint8_t *)"", 1});
    line->out.status = copy.status;
    if (copy.status == HX_OK) {
        hx_print_text(&line->out, (const char *)tidied.data);
    }
    hx_buffer_release(&tidied);
    if (line->diction.style == HX_LINES_DYSLEXIA) {
        lower_shouting(line->text, from);
    }
}

static bool ends_with(const sentence *line, const char *marks)
{
    return line->text->size > 0 && strchr(marks, line->text->data[line->text->size - 1]) != NULL;
}

/* A caption may bring its own full stop. */
static void begin_clause(sentence *line)
{
    line->text->size -= ends_with(line, ".");
    hx_print(&line->out, "%s", line->joint);
    line->joint = ", ";
}

static void add_clause(sentence *line, const char *opening, const char *words)
{
    if (words != NULL) {
        begin_clause(line);
        hx_print(&line->out, "%s", opening);
        add_words(line, words);
    }
}

static void end_sentence(sentence *line)
{
    hx_print(&line->out, "%s", ends_with(line, ".!?") ? "" : ".");
}

static void add_metres(sentence *line, hx_fixed length_m, const char *way)
{
    const int32_t metres = length_m / HX_ONE + (length_m % HX_ONE >= HX_ONE / 2);
    begin_clause(line);
    hx_print(&line->out, "%d metre%s%s", metres, metres == 1 ? "" : "s", way);
}

static void add_place(sentence *line, const hx_whither *place)
{
    if ((place->given & HX_SAY_DIRECTION) != 0) {
        const bool needs_at =
            line->diction.directions == HX_CLOCK && line->joint[0] == ' ' && !is_here(place);
        begin_clause(line);
        hx_print(&line->out, "%s%s", needs_at ? "at " : "",
                 hx_direction_word(place, line->diction.directions));
    }
    if ((place->given & HX_SAY_DISTANCE) != 0 && !is_here(place)) {
        add_metres(line, place->distance_m, "");
    }
    if (place->given != 0 && hx_abs(place->rise_m) > HX_ONE) {
        add_metres(line, hx_abs(place->rise_m), place->rise_m > 0 ? " up" : " down");
    }
}

/* Speech engines pass over punctuation, so a key that is one mark goes by its name. */
static const char *key_name(const char *key)
{
    static const char *const names[128] = {[' '] = "space",
                                           ['!'] = "exclamation mark",
                                           ['"'] = "quote",
                                           ['#'] = "hash",
                                           ['\''] = "apostrophe",
                                           ['('] = "left parenthesis",
                                           ['*'] = "star",
                                           ['+'] = "plus",
                                           [')'] = "right parenthesis",
                                           [','] = "comma",
                                           ['-'] = "minus",
                                           ['.'] = "full stop",
                                           ['/'] = "slash",
                                           [':'] = "colon",
                                           [';'] = "semicolon",
                                           ['<'] = "less than",
                                           ['='] = "equals",
                                           ['>'] = "greater than",
                                           ['\\'] = "backslash",
                                           ['?'] = "question mark",
                                           ['['] = "left bracket",
                                           ['^'] = "caret",
                                           ['_'] = "underscore",
                                           [']'] = "right bracket",
                                           ['`'] = "backtick",
                                           ['{'] = "left brace",
                                           ['|'] = "bar",
                                           ['}'] = "right brace",
                                           ['~'] = "tilde"};
    const uint8_t first = key != NULL ? (uint8_t)key[0] : 0;
    return first != 0 && first < HX_COUNT(names) && key[1] == '\0' && names[first] != NULL
               ? names[first]
               : key;
}

/* As in "Exit: exit". */
static bool is_lead_again(const hx_remark *remark)
{
    return remark->name[0] == '\0' || ((remark->name[0] | ' ') == (remark->lead[0] | ' ') &&
                                       strcmp(remark->name + 1, remark->lead + 1) == 0);
}

hx_status hx_sentence_of(const hx_remark *remark, hx_diction diction, hx_buffer *text,
                         hx_error *err)
{
    sentence line = {{hx_buffer_sink(text), err, HX_OK}, text, diction, " "};
    hx_print(&line.out, "%s", remark->lead);
    if (remark->name != NULL && !is_lead_again(remark)) {
        line.joint = ": ";
        add_clause(&line, "", remark->name);
    }
    add_clause(&line, "posing as ", remark->mimics);
    add_place(&line, &remark->place);
    for (size_t i = 0; i < HX_MOST_DETAILS; i++) {
        add_clause(&line, "", remark->details[i]);
    }
    add_clause(&line, "press ", key_name(remark->key));
    if (remark->others > 0) {
        begin_clause(&line);
        hx_print(&line.out, "and %zu more", remark->others);
    }
    end_sentence(&line);
    if (remark->tell != NULL) {
        hx_print(&line.out, " Tell: ");
        add_words(&line, remark->tell);
        end_sentence(&line);
    }
    if (remark->advice != NULL) {
        hx_print(&line.out, " %s", remark->advice);
    }
    hx_print_bytes(&line.out, (hx_bytes){(const uint8_t *)"", 1});
    return line.out.status;
}

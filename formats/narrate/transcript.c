/* The three styles of line. */
#include <string.h>

#include "formats/narrate/sentence.h"
#include "formats/report/printer.h"

const char *const hx_line_style_names[] = {"plain", "dyslexia", "jsonl", NULL};
const char *const hx_directions_names[] = {"relative", "clock", "compass", NULL};

enum { SHORT_LINE = 40 }; /* characters */

/* How many bytes go on the next short line: up to the end of a sentence, else of the last clause
 * that fits, else of the last word that does. */
static size_t short_line_of(const char *text)
{
    size_t clause = 0, word = 0, end = 0;
    for (size_t width = 0; text[end] != '\0'; end++) {
        if (text[end] == ' ' && end > 0) {
            if (strchr(".!?", text[end - 1]) != NULL) {
                return end;
            }
            word = end;
            clause = text[end - 1] == ',' ? end : clause;
        }
        const bool starts_character = ((uint8_t)text[end] & 0xC0) != 0x80;
        if (starts_character && ++width > SHORT_LINE) {
            return clause > 0 ? clause : word > 0 ? word : end;
        }
    }
    return end;
}

static void print_lines(hx_printer *out, const char *text, bool are_short)
{
    while (*text != '\0') {
        const size_t length = are_short ? short_line_of(text) : strlen(text);
        hx_print_bytes(out, (hx_bytes){(const uint8_t *)text, length});
        text += length + (text[length] == ' ');
        hx_print(out, "%s", are_short && *text == '\0' ? "\n\n" : "\n");
    }
}

static int32_t degrees_of(hx_angle angle)
{
    return (int32_t)((((uint64_t)angle * 360 + (1u << 31)) >> 32) % 360);
}

static void print_place(hx_printer *out, const hx_whither *place, hx_directions directions)
{
    if ((place->given & HX_SAY_DIRECTION) != 0) {
        const int32_t turn = degrees_of(place->bearing - place->facing);
        hx_print_member_if_any(out, "direction", hx_direction_word(place, directions));
        hx_print(out, ", \"bearing\": %d, \"turn\": %d", degrees_of(place->bearing),
                 turn > 180 ? turn - 360 : turn);
    }
    if (place->given != 0) {
        hx_print(out, ", \"distance\": %s, \"rise\": %s",
                 hx_decimal_of(place->distance_m, HX_ONE, 1).text,
                 hx_decimal_of(place->rise_m, HX_ONE, 1).text);
    }
}

static void print_json(hx_printer *out, const hx_transcript *transcript, const hx_remark *remark,
                       const char *text)
{
    static const char *const priorities[] = {"threat", "exit", "loot", "flavor"};
    hx_print(out, "{\"time\": %s", hx_decimal_of(remark->time, HX_SECOND, 3).text);
    hx_print_member_if_any(out, "scene", transcript->scene);
    hx_print_member_if_any(out, "priority", priorities[remark->priority]);
    hx_print_member_if_any(out, "event", remark->event);
    hx_print_member_if_any(out, "id", remark->id);
    hx_print_member_if_any(out, "name", remark->name);
    hx_print_member_if_any(out, "mimics", remark->mimics);
    hx_print_member_if_any(out, "tell", remark->tell);
    print_place(out, &remark->place, transcript->diction.directions);
    if (remark->others > 0) {
        hx_print(out, ", \"others\": %zu", remark->others);
    }
    hx_print(out, ", \"interrupt\": %s", remark->priority == HX_PRIORITY_THREAT ? "true" : "false");
    hx_print_member_if_any(out, "text", text);
    hx_print(out, "}\n");
}

static hx_status write_remark(void *context, const hx_remark *remark, hx_error *err)
{
    const hx_transcript *transcript = context;
    const hx_line_style style = transcript->diction.style;
    hx_buffer text = {0};
    hx_printer out = {transcript->sink, err,
                      hx_sentence_of(remark, transcript->diction, &text, err)};
    if (out.status == HX_OK && style == HX_LINES_JSON) {
        print_json(&out, transcript, remark, (const char *)text.data);
    } else if (out.status == HX_OK) {
        print_lines(&out, (const char *)text.data, style == HX_LINES_DYSLEXIA);
    }
    hx_buffer_release(&text);
    return out.status;
}

hx_listener hx_transcript_listener(hx_transcript *transcript)
{
    return (hx_listener){write_remark, transcript};
}

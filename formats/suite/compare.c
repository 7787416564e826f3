/* How two goldens, or two plain frames, differ. */
#include "formats/golden.h"

#include "formats/report/printer.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

HX_PRINTF(2) static void say(hx_golden_diff *diff, const char *format, ...)
{
    const size_t used = strlen(diff->message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(diff->message + used, sizeof diff->message - used, format, arguments);
    va_end(arguments);
}

static void compare_sequences(const hx_golden *before, const hx_golden *after, hx_golden_diff *diff)
{
    if (before->first != after->first || before->last != after->last) {
        diff->differs = true;
        say(diff, "the frames were %" PRId64 " to %" PRId64 ", now %" PRId64 " to %" PRId64,
            before->first, before->last, after->first, after->last);
    }
    const int64_t first = before->first > after->first ? before->first : after->first;
    const int64_t last = before->last < after->last ? before->last : after->last;
    int64_t last_changed = 0;
    for (int64_t number = first; number <= last; number++) {
        if (before->hashes.items[number - before->first] ==
            after->hashes.items[number - after->first]) {
            continue;
        }
        diff->first_frame = diff->frames++ == 0 ? number : diff->first_frame;
        if (number - diff->first_frame + 1 == diff->frames) {
            diff->telling_frame = (diff->first_frame + number) / 2;
        }
        last_changed = number;
        const hx_still *old = hx_golden_key(before, number), *new = hx_golden_key(after, number);
        if (diff->before == NULL && old != NULL && new != NULL) {
            diff->before = old;
            diff->after = new;
            diff->cells = hx_compare_frames(old->frame, new->frame, 0);
        }
    }
    if (diff->frames > 0) {
        say(diff, "%s%" PRId64 " of %" PRId64 " frames differ%s, the first being frame %" PRId64,
            diff->differs ? "; " : "", diff->frames, last - first + 1, diff->frames == 1 ? "s" : "",
            diff->first_frame);
        diff->differs = true;
    }
    if (diff->before != NULL) {
        say(diff, "; in frame %" PRId64 ", ", diff->before->number);
    } else if (diff->frames > 0) {
        if (diff->frames > 1) {
            say(diff, " and the last frame %" PRId64, last_changed);
        }
        say(diff,
            "; no %s can be compared, since a golden keeps only its first, middle and last "
            "frames whole",
            after->display == HX_DISPLAY_TERMINAL ? "cells" : "pixels");
    } else if (!diff->differs) {
        say(diff, "%" PRId64 " frames", last - first + 1);
    }
}

static void compare_stills(const hx_golden *before, const hx_golden *after, int32_t threshold,
                           hx_golden_diff *diff)
{
    diff->before = &before->keys[0];
    diff->after = &after->keys[0];
    diff->cells = hx_compare_frames(diff->before->frame, diff->after->frame, threshold);
    diff->differs = diff->cells.different > 0;
    diff->frames = diff->differs;
    diff->first_frame = diff->after->number;
}

static void say_cause(const hx_golden *before, const hx_golden *after, hx_golden_diff *diff)
{
    hx_explanation *explanation = &diff->explanation;
    const bool are_goldens = before->name != NULL && after->name != NULL;
    if (are_goldens && before->look_revision != after->look_revision) {
        say(diff,
            "a change of hexrender's version is the cause, unless the scene changed too (the "
            "look's revision was %d, now %d); ",
            before->look_revision, after->look_revision);
    } else if (before->display != after->display) {
        say(diff, "--display was %s, now %s; ", hx_display_names[before->display],
            hx_display_names[after->display]);
    } else if (are_goldens && before->depth != after->depth) {
        say(diff, "--color was %s, now %s; ", hx_color_depth_names[before->depth],
            hx_color_depth_names[after->depth]);
    } else if (explanation->note_count > 0) {
        say(diff, "%s; ", explanation->notes[0]);
        memmove(explanation->notes, explanation->notes + 1,
                --explanation->note_count * sizeof explanation->notes[0]);
    }
}

void hx_compare_goldens(const hx_golden *before, const hx_golden *after, int32_t threshold,
                        hx_golden_diff *diff)
{
    *diff = (hx_golden_diff){0};
    if (before->hashes.count == 1 && after->hashes.count == 1) {
        compare_stills(before, after, threshold, diff);
    } else {
        threshold = 0;
        compare_sequences(before, after, diff);
    }
    hx_explanation *explanation = &diff->explanation;
    hx_explain((hx_side){diff->before, before->inventory}, (hx_side){diff->after, after->inventory},
               threshold, explanation);
    char extent[sizeof diff->message];
    memcpy(extent, diff->message, sizeof extent);
    diff->message[0] = '\0';
    if (diff->differs) {
        say_cause(before, after, diff);
    } else {
        explanation->note_count = 0;
    }
    say(diff, "%s%s", extent, explanation->summary);
}

hx_status hx_write_golden_diff_text(hx_sink sink, const hx_file files[2],
                                    const hx_golden_diff *diff, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    hx_print_text(&out, files[0].path);
    hx_print(&out, " and ");
    hx_print_text(&out, files[1].path);
    hx_print(&out, " %s: ",
             diff->differs               ? "differ"
             : diff->cells.tolerated > 0 ? "match"
                                         : "are the same");
    hx_print_text(&out, diff->message);
    for (size_t i = 0; i < diff->explanation.note_count; i++) {
        hx_print(&out, "\n  - ");
        hx_print_text(&out, diff->explanation.notes[i]);
    }
    hx_print(&out, "\n");
    return out.status;
}

hx_status hx_write_golden_diff_json(hx_sink sink, const hx_file files[2],
                                    const hx_golden_diff *diff, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    const hx_cell_changes *cells = &diff->cells;
    hx_print(&out, "{\n  \"kind\": \"frames\",\n  \"same\": %s,\n",
             diff->differs ? "false" : "true");
    for (int side = 0; side < 2; side++) {
        hx_print(&out, "  \"%c\": {\"file\": ", 'a' + side);
        hx_print_json_string(&out, files[side].path);
        hx_print(&out, "},\n");
    }
    hx_print(&out, "  \"different_frames\": %" PRId64 ",\n  \"first_frame\": %s,\n", diff->frames,
             diff->frames > 0 ? hx_decimal_of(diff->first_frame, 1, 1).text : "null");
    hx_print(&out,
             "  \"cells\": %zu,\n  \"different\": %zu,\n  \"glyphs\": %zu,\n  \"colors\": %zu,\n"
             "  \"unmatched\": %zu,\n  \"tolerated\": %zu,\n  \"box\": ",
             cells->cells, cells->different, cells->glyphs, cells->colors, cells->unmatched,
             cells->tolerated);
    hx_print(&out,
             cells->different > 0 ? "{\"column\": %d, \"row\": %d, \"columns\": %d, \"rows\": %d}"
                                  : "null",
             cells->left, cells->top, cells->right - cells->left, cells->bottom - cells->top);
    hx_print(&out, ",\n  \"message\": ");
    hx_print_json_string(&out, diff->message);
    hx_print(&out, ",\n  \"notes\": [");
    for (size_t i = 0; i < diff->explanation.note_count; i++) {
        hx_print(&out, "%s", i > 0 ? ", " : "");
        hx_print_json_string(&out, diff->explanation.notes[i]);
    }
    hx_print(&out, "]\n}\n");
    return out.status;
}

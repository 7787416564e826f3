/* Building one case's result. */
#include "formats/buffer.h"
#include "formats/report/results/model.h"
#include "formats/write.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_PLACES = 5 };

/* Room for `length` characters that lasts as long as the case, or NULL. */
static char *make_room(hx_case *tested, size_t length)
{
    char *room = hx_allocate(NULL, length + 1, 1);
    if (room == NULL || !HX_PUSH(NULL, tested->strings, room)) {
        hx_release(NULL, room);
        tested->starved = true;
        return NULL;
    }
    return room;
}

/* A starved case is still read until it is added, so lost text is empty and not NULL. */
static const char *keep(hx_case *tested, const char *text)
{
    if (text == NULL) {
        return NULL;
    }
    char *room = make_room(tested, strlen(text));
    return room == NULL ? "" : memcpy(room, text, strlen(text) + 1);
}

__attribute__((format(printf, 2, 0))) static const char *
keep_formatted(hx_case *tested, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *room = make_room(tested, length);
    if (room != NULL) {
        (void)vsnprintf(room, length + 1, format, arguments);
    }
    return room != NULL ? room : "";
}

hx_case hx_case_begin(int64_t index, const char *name, const char *file)
{
    hx_case tested = {.index = index};
    tested.name = keep(&tested, name);
    tested.file = keep(&tested, file);
    return tested;
}

static void release_evidence(hx_evidence *evidence)
{
    for (size_t i = 0; i < evidence->pictures.count; i++) {
        hx_release(NULL, evidence->pictures.items[i].png);
    }
    hx_release(NULL, evidence->pictures.items);
    hx_release(NULL, evidence->facts.items);
    hx_release(NULL, (void *)evidence->notes.items);
}

void hx_case_release(hx_case *tested)
{
    for (size_t i = 0; i < tested->findings.count; i++) {
        release_evidence(&tested->findings.items[i].evidence);
    }
    for (size_t i = 0; i < tested->strings.count; i++) {
        hx_release(NULL, tested->strings.items[i]);
    }
    release_evidence(&tested->evidence);
    hx_release(NULL, tested->findings.items);
    hx_release(NULL, (void *)tested->strings.items);
    *tested = (hx_case){0};
}

void hx_case_find(hx_case *tested, hx_finding finding, const char *message, ...)
{
    va_list arguments;
    va_start(arguments, message);
    finding.message = keep_formatted(tested, message, arguments);
    va_end(arguments);
    finding.rule = keep(tested, finding.rule);
    finding.subject = keep(tested, finding.subject);
    finding.file = keep(tested, finding.file);
    finding.evidence = (hx_evidence){0};
    if (!HX_PUSH(NULL, tested->findings, finding)) {
        tested->starved = true;
    }
}

/* What follows a colon and a number, or else `text`. */
static const char *past_number(const char *text, int32_t *number)
{
    if (text[0] != ':' || text[1] < '1' || text[1] > '9') {
        return text;
    }
    char *end = NULL;
    *number = (int32_t)strtol(text + 1, &end, 10);
    return end;
}

/* Where a message starts with a place in `source`'s own file, this moves that into `source`. */
static const char *take_place(const char *message, hx_source *source)
{
    if (source->file == NULL || source->line > 0 ||
        strncmp(message, source->file, strlen(source->file)) != 0) {
        return message;
    }
    hx_source found = *source;
    const char *rest =
        past_number(past_number(message + strlen(found.file), &found.line), &found.column);
    if (strncmp(rest, ": ", 2) != 0) {
        return message;
    }
    *source = found;
    return rest + 2;
}

void hx_case_break(hx_case *tested, hx_source source, const hx_error *err)
{
    tested->broken = true;
    source.column = 0;
    const char *cause = take_place(err->message, &source);
    const hx_finding finding = {.rule = "load", .file = source.file, .line = source.line};
    if (source.column > 0) {
        hx_case_find(tested, finding, "column %d: %s", source.column, cause);
    } else {
        hx_case_find(tested, finding, "%s", cause);
    }
}

static hx_evidence *latest_evidence(hx_case *tested)
{
    const size_t count = tested->findings.count;
    return count > 0 ? &tested->findings.items[count - 1].evidence : &tested->evidence;
}

void hx_case_note(hx_case *tested, const char *note)
{
    hx_evidence *evidence = latest_evidence(tested);
    const char *kept = keep(tested, note);
    if (!HX_PUSH(NULL, evidence->notes, kept)) {
        tested->starved = true;
    }
}

static void add_fact(hx_case *tested, hx_fact fact)
{
    hx_evidence *evidence = latest_evidence(tested);
    if (!HX_PUSH(NULL, evidence->facts, fact)) {
        tested->starved = true;
    }
}

void hx_case_fact(hx_case *tested, const char *name, const char *value, ...)
{
    va_list arguments;
    va_start(arguments, value);
    const char *text = keep_formatted(tested, value, arguments);
    va_end(arguments);
    add_fact(tested, (hx_fact){keep(tested, name), text, false});
}

void hx_case_number(hx_case *tested, const char *name, int64_t numerator, int64_t denominator)
{
    const hx_decimal value = hx_decimal_of(numerator, denominator, NUMBER_PLACES);
    add_fact(tested, (hx_fact){keep(tested, name), keep(tested, value.text), true});
}

void hx_case_picture(hx_case *tested, hx_picture picture, hx_bytes png)
{
    hx_evidence *evidence = latest_evidence(tested);
    const hx_picture kept = {keep(tested, picture.label), keep(tested, picture.variant),
                             keep(tested, picture.file),
                             png.size > 0 ? hx_allocate(NULL, png.size, 1) : NULL, png.size};
    if ((png.size > 0 && kept.png == NULL) || !HX_PUSH(NULL, evidence->pictures, kept)) {
        hx_release(NULL, kept.png);
        tested->starved = true;
    } else if (kept.png != NULL) {
        memcpy(kept.png, png.data, png.size);
    }
}

void hx_case_frame(hx_case *tested, hx_picture picture, const hx_frame *frame)
{
    hx_buffer png = {0};
    if (hx_png_write_once(frame, hx_buffer_sink(&png), NULL) == HX_OK) {
        hx_case_picture(tested, picture, hx_buffer_bytes(&png));
    } else {
        tested->starved = true;
    }
    hx_buffer_release(&png);
}

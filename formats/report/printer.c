#include "formats/report/printer.h"

#include "formats/io/base64.h"
#include "formats/text.h"
#include "render/base/memory.h"

#include <errno.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The most characters that escaping makes of one byte. */
enum { ESCAPE_GROWTH = 6 };

static void put(hx_printer *out, const char *text, size_t size)
{
    if (out->status == HX_OK) {
        out->status = out->sink.write(out->sink.context, text, size, out->err);
    }
}

static void run_out_of_memory(hx_printer *out)
{
    if (out->status == HX_OK) {
        out->status = hx_fail_memory(out->err);
    }
}

void hx_print(hx_printer *out, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put(out, text, strlen(text));
}

/* The caller releases it. NULL if memory is short. */
static char *escaped_copy(const char *text)
{
    const size_t length = strlen(text) + 1;
    char *escaped = hx_allocate(NULL, length, ESCAPE_GROWTH);
    if (escaped != NULL) {
        hx_escape_text(text, escaped, length * ESCAPE_GROWTH);
    }
    return escaped;
}

void hx_print_encoded(hx_printer *out, const char *text, const char *specials, const char *before,
                      const char *after)
{
    char *escaped = escaped_copy(text);
    if (escaped == NULL) {
        run_out_of_memory(out);
        return;
    }
    for (const char *rest = escaped; *rest != '\0';) {
        const size_t plain = strcspn(rest, specials);
        put(out, rest, plain);
        rest += plain;
        if (*rest != '\0') {
            hx_print(out, "%s%02X%s", before, (unsigned)*rest++, after);
        }
    }
    hx_release(NULL, escaped);
}

void hx_print_text(hx_printer *out, const char *text)
{
    hx_print_encoded(out, text, "", "", "");
}

void hx_print_markup(hx_printer *out, const char *text)
{
    hx_print_encoded(out, text, "<>&\"'", "&#x", ";");
}

void hx_print_bytes(hx_printer *out, hx_bytes bytes)
{
    put(out, (const char *)bytes.data, bytes.size);
}

void hx_print_base64(hx_printer *out, hx_bytes bytes)
{
    enum { PIECE = 3072 };
    char text[PIECE / 3 * 4 + 1];
    for (size_t done = 0; done < bytes.size; done += PIECE) {
        hx_base64_encode(bytes.data + done, bytes.size - done < PIECE ? bytes.size - done : PIECE,
                         text);
        put(out, text, strlen(text));
    }
}

static int put_json(const char *text, size_t size, void *out)
{
    put(out, text, size);
    return 0;
}

void hx_print_json_string(hx_printer *out, const char *text)
{
    errno = 0;
    json_t *value = text == NULL ? json_null() : json_string(text);
    if (value == NULL && text != NULL && errno != ENOMEM) {
        /* JSON cannot hold a file name that is not UTF-8, so it gets the spelling of messages. */
        char *escaped = escaped_copy(text);
        value = json_string(escaped);
        hx_release(NULL, escaped);
    }
    if (json_dump_callback(value, put_json, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) != 0) {
        run_out_of_memory(out);
    }
    json_decref(value);
}

void hx_print_member(hx_printer *out, const char *key, const char *text)
{
    hx_print(out, ", \"%s\": ", key);
    hx_print_json_string(out, text);
}

void hx_print_member_if_any(hx_printer *out, const char *key, const char *text)
{
    if (text != NULL) {
        hx_print_member(out, key, text);
    }
}

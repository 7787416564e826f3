#include "cmd/commands/audit/phrase.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void hx_phrase_add(hx_phrase *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(out->text + out->length, sizeof out->text - out->length, format, arguments);
    va_end(arguments);
    out->length += strlen(out->text + out->length);
}

hx_decimal hx_exact_decimal(hx_fixed value)
{
    for (int places = 0;; places++) {
        const hx_decimal text = hx_decimal_of(value, HX_ONE, places);
        int64_t read = 0;
        if (hx_parse_decimal(text.text, HX_ONE, &read) && read == value) {
            return text;
        }
    }
}

/* ---- The command ----------------------------------------------------------------------------- */

static void say_quoted(hx_phrase *out, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    const char *quote = word[0] == '\0' || word[strspn(word, plain)] != '\0' ? "'" : "";
    hx_phrase_add(out, "%s", quote);
    for (; *word != '\0'; word++) {
        hx_phrase_add(out, *word == '\'' ? "'\\''" : "%c", *word);
    }
    hx_phrase_add(out, "%s", quote);
}

static int32_t degrees_of(hx_angle angle)
{
    return (int32_t)(((int64_t)(int32_t)angle * 360 + ((int64_t)1 << 31)) >> 32);
}

static void say_shot(hx_phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const hx_pose pose = fault->shot.pose;
    const hx_time time = fault->shot.time;
    if (fault->rule == HX_RULE_FLASH) {
        if (audited->options->path != NULL) {
            hx_phrase_add(out, " --path=");
            say_quoted(out, audited->options->path);
        }
        hx_phrase_add(out, " --duration %" PRId64 " --frames %" PRId64 ":%" PRId64,
                      (fault->last_frame + 59) / 60, fault->first_frame, fault->last_frame);
        return;
    }
    if (fault->entrance != NULL) {
        if (fault->entrance->door >= 0) {
            hx_phrase_add(out, " --open=");
            say_quoted(out, hx_audited_thing(audited, fault->entrance->door)->id);
        }
        hx_phrase_add(out, " --at=%s,%s,%s --yaw %d --pitch=%d", hx_exact_decimal(pose.at.x).text,
                      hx_exact_decimal(pose.at.y).text, hx_exact_decimal(pose.at.z).text,
                      (degrees_of(pose.yaw) + 360) % 360, degrees_of(pose.pitch));
    }
    if (time.numerator != 0) {
        hx_phrase_add(out, " --time %s", hx_decimal_of(time.numerator, time.denominator, 6).text);
    }
}

static void say_choice(hx_phrase *out, hx_option_id id, unsigned choice, bool always)
{
    if (choice != 0 || always) {
        hx_phrase_add(out, " --%s %s", hx_option_table[id].name, hx_option_table[id].words[choice]);
    }
}

static void say_word(hx_phrase *out, hx_option_id id, const char *word)
{
    if (word != NULL) {
        hx_phrase_add(out, " --%s=", hx_option_table[id].name);
        say_quoted(out, word);
    }
}

static void say_import(hx_phrase *out, const hx_audited *audited)
{
    const hx_import_options *import = &audited->options->import;
    say_word(out, HX_OPTION_MAP, audited->map != NULL ? audited->map : import->map);
    say_word(out, HX_OPTION_IWAD, import->iwad);
    say_word(out, HX_OPTION_WALLS, import->walls);
    say_choice(out, HX_OPTION_ROOF, import->roof, false);
    if (import->skill != 0) {
        hx_phrase_add(out, " --skill %d", import->skill);
    }
}

/* Size, colour and glyphs are spelt out, since a terminal would choose its own. */
void hx_phrase_command(hx_phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const hx_renderer_config *size = &audited->options->renderer;
    const hx_style *style = &fault->style;
    const bool is_bare = strpbrk(audited->name, "./") == NULL || audited->name[0] == '-';
    hx_phrase_add(out, "hexrender %s", is_bare && strcmp(audited->name, "-") != 0 ? "./" : "");
    say_quoted(out, audited->name);
    say_import(out, audited);
    say_shot(out, audited, fault);
    hx_phrase_add(out, " --size %dx%d", size->columns, size->rows);
    say_choice(out, HX_OPTION_COLOR, style->depth, true);
    say_choice(out, HX_OPTION_GLYPHS, style->glyphs, true);
    say_choice(out, HX_OPTION_PALETTE, style->palette, false);
    say_choice(out, HX_OPTION_VISION, style->vision, false);
    say_choice(out, HX_OPTION_QUALITY, fault->shot.quality, false);
    hx_phrase_add(out, "%s%s", style->no_flicker ? " --no-flicker" : "",
                  style->reduced_motion ? " --reduced-motion" : "");
}

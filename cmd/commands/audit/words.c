#include "cmd/commands/audit/words.h"

#include "cmd/os/input.h"
#include "formats/text.h"
#include "render/base/fixed.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Room for two paths and an id, each with every character quoted. */
typedef struct phrase {
    char text[40000];
    size_t length;
} phrase;

HX_PRINTF(2) static void say(phrase *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(out->text + out->length, sizeof out->text - out->length, format, arguments);
    va_end(arguments);
    out->length += strlen(out->text + out->length);
}

static const hx_thing *thing_at(const hx_audited *audited, int32_t index)
{
    size_t count = 0;
    return index >= 0 ? &hx_scene_things(audited->level.scene, &count)[index] : NULL;
}

static const hx_species *species_at(const hx_audited *audited, int32_t index)
{
    size_t count = 0;
    return index >= 0 ? &hx_scene_species(audited->level.scene, &count)[index] : NULL;
}

static hx_suspect one_to_change(const hx_fault *fault)
{
    return fault->fix.of_other ? fault->other : fault->subject;
}

/* What is wrong with a look is put right where its species is declared. */
static hx_source source_of(const hx_audited *audited, const hx_fault *fault)
{
    const hx_thing *thing = thing_at(audited, one_to_change(fault).thing);
    const hx_species *species = species_at(audited, one_to_change(fault).species);
    return !fault->has_frame && species != NULL && species->source.file != NULL ? species->source
           : thing != NULL                                                      ? thing->source
                                                                                : (hx_source){0};
}

hx_finding hx_finding_of(const hx_audited *audited, const hx_fault *fault)
{
    const hx_thing *thing = thing_at(audited, fault->subject.thing);
    const hx_species *species = species_at(audited, fault->subject.species);
    const hx_source source = source_of(audited, fault);
    return (hx_finding){.rule = hx_rule_names[fault->rule],
                        .severity = fault->is_error ? HX_SEVERITY_ERROR : HX_SEVERITY_WARNING,
                        .subject = thing != NULL     ? thing->id
                                   : species != NULL ? species->name
                                                     : "scene",
                        .file = source.file != NULL ? source.file : hx_input_label(audited->name),
                        .line = source.line};
}

/* ---- Parts ----------------------------------------------------------------------------------- */

/* The fewest digits that read back as the same number. */
static hx_decimal exact(hx_fixed value)
{
    for (int places = 0;; places++) {
        const hx_decimal text = hx_decimal_of(value, HX_ONE, places);
        int64_t read = 0;
        if (hx_parse_decimal(text.text, HX_ONE, &read) && read == value) {
            return text;
        }
    }
}

/* Rounded down, so that what falls short never seems to meet its mark. */
static hx_decimal at_most(hx_fixed value)
{
    return hx_decimal_of((int64_t)value * 100 / HX_ONE, 100, 2);
}

static hx_decimal percent(hx_fixed share)
{
    return hx_decimal_of((int64_t)share * 100, HX_ONE, 1);
}

static void say_place(phrase *out, hx_vec3 at)
{
    say(out, "%s, %s, %s", hx_decimal_of(at.x, HX_ONE, 2).text, hx_decimal_of(at.y, HX_ONE, 2).text,
        hx_decimal_of(at.z, HX_ONE, 2).text);
}

static void say_look(phrase *out, const hx_audited *audited, hx_suspect suspect)
{
    const hx_species *species = species_at(audited, suspect.species);
    const hx_thing *thing = thing_at(audited, suspect.thing);
    if (species != NULL) {
        say(out, "the %s %s",
            species->lethal                   ? "lethal"
            : species->role == HX_ROLE_THREAT ? "hostile"
                                              : "harmless",
            species->name);
    } else {
        say(out, "the %s %s", hx_thing_kind_names[thing->kind], thing->id);
    }
}

static void say_entrance(phrase *out, const hx_audited *audited, const hx_entrance *entrance)
{
    if (entrance->door >= 0) {
        say(out, "%s", thing_at(audited, entrance->door)->id);
    } else {
        say(out, entrance->from < 0 ? "the start" : entrance->is_drop ? "the drop" : "the opening");
    }
    say(out, " at ");
    say_place(out, entrance->at);
}

static void say_style(phrase *out, const hx_style *style)
{
    static const char *const depths[] = {"truecolor", "256 colours", "16 colours", "no colour"};
    say(out, "%s, %s palette, %s vision", depths[style->depth], hx_palette_names[style->palette],
        hx_vision_names[style->vision]);
}

/* ---- Messages -------------------------------------------------------------------------------- */

static void say_glance(phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    static const char *const states[HX_READS] = {[HX_OUT_OF_VIEW] = "outside all three glances",
                                                 [HX_BEHIND_SOMETHING] = "behind something",
                                                 [HX_TOO_SMALL] =
                                                     "too small or too far to be drawn",
                                                 [HX_UNLIT] = "unlit",
                                                 [HX_DIM] = "too dim",
                                                 [HX_LOST] = "lost in the colours around it"};
    say(out, "%s is %s from ", hx_finding_of(audited, fault).subject, states[fault->cause]);
    say_entrance(out, audited, fault->entrance);
    if (fault->failing_entrances > 1) {
        say(out, " (one of %d entrances)", fault->failing_entrances);
    }
    if (fault->cause == HX_UNLIT) {
        say(out, ": light level %d, and nothing is drawn under %d", fault->measured >> 16,
            fault->required >> 16);
    } else if (fault->cause == HX_DIM) {
        say(out, ": at light level %d its glyph has %s:1, and needs %d:1", fault->light_level,
            at_most(fault->measured).text, fault->required >> 16);
    } else if (fault->cause == HX_LOST) {
        say(out, ": it stands out by %s, and needs %s", at_most(fault->measured).text,
            exact(fault->required).text);
    }
}

static void say_likeness(phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    say_look(out, audited, fault->subject);
    say(out, fault->cause == HX_NO_TELL ? " mimics " : " has the glyph of ");
    say_look(out, audited, fault->other);
    if (fault->cause == HX_NO_TELL) {
        say(out, ", and has no tell");
    } else if (fault->cause == HX_ONLY_IN_DETAIL) {
        say(out, ", and with no colour only boldness or a sign beside it tells them apart");
    } else if (fault->style.depth == HX_COLOR_NONE) {
        say(out, ", and with no colour nothing tells them apart");
    } else {
        if (fault->rule == HX_RULE_CAMOUFLAGE) {
            say(out, ", and at light level %d", fault->light_level);
        } else {
            say(out, ", and to a %s eye", hx_vision_names[fault->style.vision]);
        }
        say(out, " their colours are %s apart, where they need %s", at_most(fault->measured).text,
            exact(fault->required).text);
    }
}

static void say_flash(phrase *out, const hx_fault *fault)
{
    say(out,
        "frames %" PRId64 " to %" PRId64
        " (%s to %s s) flash%s more than 3 times a second over %s%% "
        "of a 10-degree field, and the limit is %s%%",
        fault->first_frame, fault->last_frame, hx_decimal_of(fault->first_frame, 60, 2).text,
        hx_decimal_of(fault->last_frame, 60, 2).text, fault->cause == HX_FLASHES_RED ? " red" : "",
        percent(fault->measured).text, percent(fault->required).text);
}

static void say_lockout(phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const hx_thing *thing = thing_at(audited, fault->subject.thing);
    const hx_thing *door = thing_at(audited, fault->other.thing);
    const char *lock = door->lock != NULL ? door->lock : "";
    if (thing->lock != NULL && strcmp(thing->lock, lock) == 0) {
        say(out, "%s is behind %s, the door that it opens", thing->id, door->id);
    } else {
        say(out, "%s is behind %s, and no key to its lock \"%s\" can be had first", thing->id,
            door->id, lock);
    }
    if (fault->more > 0) {
        say(out, "; so %s %d more piece%s of loot", fault->more == 1 ? "is" : "are", fault->more,
            fault->more == 1 ? "" : "s");
    }
}

static void say_message(phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const char *subject = hx_finding_of(audited, fault).subject;
    switch (fault->cause) {
    case HX_TOO_DARK:
        say(out, "in the opening view %s%% of the cells pass the contrast floor, and %s%% must",
            at_most(fault->measured * 100).text, percent(fault->required).text);
        break;
    case HX_LOOKS_ALIKE:
    case HX_ONLY_IN_DETAIL:
    case HX_NO_TELL:
        say_likeness(out, audited, fault);
        break;
    case HX_HIDDEN_BUT_DRAWN:
        say(out, "the game says that %s is hidden, but it is drawn", subject);
        break;
    case HX_VISIBLE_BUT_NOT:
        say(out, "the game says that %s is visible, but it is ", subject);
        say(out, fault->measured == 0 ? "not drawn" : "drawn at %s:1, and needs 2:1",
            at_most(fault->measured).text);
        break;
    case HX_FLASHES:
    case HX_FLASHES_RED:
        say_flash(out, fault);
        break;
    case HX_LOCKED_AWAY:
        say_lockout(out, audited, fault);
        break;
    case HX_NO_WAY:
        say(out, "no walk from the start reaches %s at ", subject);
        say_place(out, thing_at(audited, fault->subject.thing)->at);
        break;
    default:
        say_glance(out, audited, fault);
    }
}

static void say_fix(phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const hx_fix *fix = &fault->fix;
    const hx_species *species = species_at(audited, one_to_change(fault).species);
    const hx_thing *thing = thing_at(audited, one_to_change(fault).thing);
    const char *subject = thing != NULL ? thing->id : "";
    const char *owner = species != NULL ? species->name : subject;
    const char *kind = species != NULL ? "the species " : "";
    switch (fix->kind) {
    case HX_FIX_LIGHT:
        say(out, "a level %d light at ", fix->level);
        say_place(out, fix->at);
        break;
    case HX_FIX_MOVE:
        say(out, "move %s to ", subject);
        say_place(out, fix->at);
        break;
    case HX_FIX_AMBIENT:
        say(out, "set ambient to %d", fix->level);
        break;
    case HX_FIX_COLOR:
        say(out, "give %s%s the color \"#%06x\"", kind, owner, (unsigned)fix->color);
        break;
    case HX_FIX_GLYPH:
        say(out, "give %s%s the glyph \"%c\"", kind, owner, (char)fix->glyph);
        break;
    case HX_FIX_TELL:
        say(out, "give %s%s a tell", kind, owner);
        break;
    case HX_FIX_SPACE_EVENTS:
        say(out, "drop each event that comes within %s s of the last that is kept",
            hx_decimal_of(HX_EVENT_SPACING, HX_SECOND, 2).text);
        break;
    default:
        say(out, "draw the scene with --no-flicker");
    }
}

/* ---- The command ----------------------------------------------------------------------------- */

static void say_quoted(phrase *out, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    const char *quote = word[0] == '\0' || word[strspn(word, plain)] != '\0' ? "'" : "";
    say(out, "%s", quote);
    for (; *word != '\0'; word++) {
        say(out, *word == '\'' ? "'\\''" : "%c", *word);
    }
    say(out, "%s", quote);
}

static int32_t degrees_of(hx_angle angle)
{
    return (int32_t)(((int64_t)(int32_t)angle * 360 + ((int64_t)1 << 31)) >> 32);
}

static void say_shot(phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const hx_pose pose = fault->shot.pose;
    const hx_time time = fault->shot.time;
    if (fault->rule == HX_RULE_FLASH) {
        if (audited->options->path != NULL) {
            say(out, " --path=");
            say_quoted(out, audited->options->path);
        }
        say(out, " --duration %" PRId64 " --frames %" PRId64 ":%" PRId64,
            (fault->last_frame + 59) / 60, fault->first_frame, fault->last_frame);
        return;
    }
    if (fault->entrance != NULL) {
        if (fault->entrance->door >= 0) {
            say(out, " --open=");
            say_quoted(out, thing_at(audited, fault->entrance->door)->id);
        }
        say(out, " --at=%s,%s,%s --yaw %d --pitch=%d", exact(pose.at.x).text, exact(pose.at.y).text,
            exact(pose.at.z).text, (degrees_of(pose.yaw) + 360) % 360, degrees_of(pose.pitch));
    }
    if (time.numerator != 0) {
        say(out, " --time %s", hx_decimal_of(time.numerator, time.denominator, 6).text);
    }
}

static void say_choice(phrase *out, hx_option_id id, unsigned choice, bool always)
{
    if (choice != 0 || always) {
        say(out, " --%s %s", hx_option_table[id].name, hx_option_table[id].words[choice]);
    }
}

/* Size, colour and glyphs are spelt out, since a terminal would choose its own. */
static void say_command(phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const hx_renderer_config *size = &audited->options->renderer;
    const hx_style *style = &fault->style;
    const bool is_bare = strpbrk(audited->name, "./") == NULL || audited->name[0] == '-';
    say(out, "hexrender %s", is_bare && strcmp(audited->name, "-") != 0 ? "./" : "");
    say_quoted(out, audited->name);
    say_shot(out, audited, fault);
    say(out, " --size %dx%d", size->columns, size->rows);
    say_choice(out, HX_OPTION_COLOR, style->depth, true);
    say_choice(out, HX_OPTION_GLYPHS, style->glyphs, true);
    say_choice(out, HX_OPTION_PALETTE, style->palette, false);
    say_choice(out, HX_OPTION_VISION, style->vision, false);
    say_choice(out, HX_OPTION_QUALITY, fault->shot.quality, false);
    say(out, "%s%s", style->no_flicker ? " --no-flicker" : "",
        style->reduced_motion ? " --reduced-motion" : "");
}

static const char *take(phrase *out)
{
    out->length = 0;
    return out->text;
}

void hx_case_fault(hx_case *tested, const hx_audited *audited, const hx_fault *fault)
{
    phrase out;
    out.length = 0;
    say_message(&out, audited, fault);
    hx_case_find(tested, hx_finding_of(audited, fault), "%s", take(&out));
    const bool in_some = fault->failing_styles > 0
                             ? (size_t)fault->failing_styles < audited->style_count
                             : fault->cause == HX_LOOKS_ALIKE;
    if (in_some) {
        say_style(&out, &fault->style);
        if (fault->failing_styles > 0) {
            say(&out, " (%d of %zu styles fail)", fault->failing_styles, audited->style_count);
        }
        hx_case_fact(tested, "style", "%s", take(&out));
    }
    if (fault->fix.kind != HX_FIX_NONE) {
        say_fix(&out, audited, fault);
        hx_case_fact(tested, "fix", "%s", take(&out));
    }
    if (fault->has_frame) {
        say_command(&out, audited, fault);
        hx_case_fact(tested, fault->rule == HX_RULE_FLASH ? "see (it flashes)" : "see", "%s",
                     take(&out));
    }
    if (fault->required > 0) {
        hx_case_number(tested, "measured", fault->measured, HX_ONE);
        hx_case_number(tested, "required", fault->required, HX_ONE);
    }
    if (fault->rule == HX_RULE_FLASH) {
        hx_case_number(tested, "first_frame", fault->first_frame, 1);
        hx_case_number(tested, "last_frame", fault->last_frame, 1);
    }
    if (fault->floor_share > 0) {
        hx_case_number(tested, "floor_share", fault->floor_share, HX_ONE);
    }
}

#include "cmd/commands/audit/words.h"

#include "cmd/commands/audit/names.h"
#include "cmd/os/input.h"
#include "render/base/fixed.h"

#include <inttypes.h>
#include <string.h>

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
    const hx_thing *thing = hx_audited_thing(audited, one_to_change(fault).thing);
    const hx_species *species = species_at(audited, one_to_change(fault).species);
    return !fault->has_frame && fault->cause != HX_NEVER_SEEN && species != NULL &&
                   species->source.file != NULL
               ? species->source
           : thing != NULL ? thing->source
                           : (hx_source){0};
}

hx_finding hx_finding_of(const hx_audited *audited, const hx_fault *fault)
{
    const hx_thing *thing = hx_audited_thing(audited, fault->subject.thing);
    const hx_species *species = species_at(audited, fault->subject.species);
    const hx_source source = source_of(audited, fault);
    static const char *const groups[] = {[HX_GROUP_HIDDEN] = "hidden things",
                                         [HX_GROUP_UNSEEN] = "things shut away",
                                         [HX_GROUP_UNREACHABLE] = "pickups"};
    return (hx_finding){.rule = hx_rule_names[fault->rule],
                        .severity = fault->is_error ? HX_SEVERITY_ERROR : HX_SEVERITY_WARNING,
                        .subject = fault->group > 0 && fault->group < HX_FIRST_SECTOR_GROUP
                                       ? groups[fault->group]
                                   : thing != NULL   ? thing->id
                                   : species != NULL ? species->name
                                                     : "scene",
                        .file = source.file != NULL ? source.file : hx_input_label(audited->name),
                        .line = source.line};
}

/* ---- Parts ----------------------------------------------------------------------------------- */

/* Rounded down, so that what falls short never seems to meet its mark. */
static hx_decimal at_most(hx_fixed value)
{
    return hx_decimal_of((int64_t)value * 100 / HX_ONE, 100, 2);
}

static hx_decimal percent(hx_fixed share)
{
    return hx_decimal_of((int64_t)share * 100, HX_ONE, 1);
}

static void say_look(hx_phrase *out, const hx_audited *audited, hx_suspect suspect)
{
    const hx_species *species = species_at(audited, suspect.species);
    const hx_thing *thing = hx_audited_thing(audited, suspect.thing);
    if (species != NULL) {
        hx_phrase_add(out, "the %s %s",
                      species->lethal                   ? "lethal"
                      : species->role == HX_ROLE_THREAT ? "hostile"
                                                        : "harmless",
                      species->name);
    } else {
        hx_phrase_add(out, "the %s %s", hx_thing_kind_names[thing->kind], thing->id);
    }
}

static void say_style(hx_phrase *out, const hx_style *style)
{
    static const char *const depths[] = {"truecolor", "256 colours", "16 colours", "no colour"};
    hx_phrase_add(out, "%s, %s palette, %s vision", depths[style->depth],
                  hx_palette_names[style->palette], hx_vision_names[style->vision]);
}

/* ---- Messages -------------------------------------------------------------------------------- */

static void say_glance(hx_phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    static const char *const states[HX_READS] = {[HX_OUT_OF_VIEW] = "outside all three glances",
                                                 [HX_BEHIND_SOMETHING] = "behind something",
                                                 [HX_TOO_SMALL] =
                                                     "too small or too far to be drawn",
                                                 [HX_UNLIT] = "unlit",
                                                 [HX_DIM] = "too dim",
                                                 [HX_LOST] = "lost in the colours around it"};
    hx_say_thing(out, audited, fault->subject.thing);
    if (fault->since > 0) {
        hx_phrase_add(out, ", which appears at %s s,",
                      hx_decimal_of(fault->since, HX_SECOND, 2).text);
    } else if (fault->from_afar) {
        hx_phrase_add(out, ", which cannot be walked to,");
    }
    hx_phrase_add(out, " is %s from ", states[fault->cause]);
    hx_say_entrance(out, audited, fault->entrance);
    if (fault->failing_entrances > 1) {
        hx_phrase_add(out, " (one of %d entrances)", fault->failing_entrances);
    }
    if (fault->cause == HX_DIM && fault->group != 0) {
        hx_phrase_add(out, ": in sector %d, of light %d, it has %s:1, and needs %d:1",
                      fault->sector, hx_stored_light(audited, fault->sector),
                      at_most(fault->measured).text, fault->required >> 16);
    } else if (fault->cause == HX_UNLIT) {
        hx_phrase_add(out, ": light level %d, and nothing is drawn under %d", fault->measured >> 16,
                      fault->required >> 16);
    } else if (fault->cause == HX_DIM) {
        hx_phrase_add(out, ": at light level %d it has %s:1, and needs %d:1", fault->light_level,
                      at_most(fault->measured).text, fault->required >> 16);
    } else if (fault->cause == HX_LOST) {
        hx_phrase_add(out, ": it stands out by %s, and needs %s", at_most(fault->measured).text,
                      hx_exact_decimal(fault->required).text);
    }
}

static void say_likeness(hx_phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    say_look(out, audited, fault->subject);
    hx_phrase_add(out, fault->cause == HX_NO_TELL ? " mimics " : " has the glyph of ");
    say_look(out, audited, fault->other);
    if (fault->cause == HX_NO_TELL) {
        hx_phrase_add(out, ", and has no tell");
    } else if (fault->cause == HX_ONLY_IN_DETAIL) {
        hx_phrase_add(out,
                      ", and with no colour only boldness or a sign beside it tells them apart");
    } else if (fault->style.depth == HX_COLOR_NONE) {
        hx_phrase_add(out, ", and with no colour nothing tells them apart");
    } else {
        if (fault->rule == HX_RULE_CAMOUFLAGE) {
            hx_phrase_add(out, ", and at light level %d", fault->light_level);
        } else {
            hx_phrase_add(out, ", and to a %s eye", hx_vision_names[fault->style.vision]);
        }
        hx_phrase_add(out, " their colours are %s apart, where they need %s",
                      at_most(fault->measured).text, hx_exact_decimal(fault->required).text);
    }
}

static void say_flash(hx_phrase *out, const hx_fault *fault)
{
    hx_phrase_add(
        out,
        "frames %" PRId64 " to %" PRId64
        " (%s to %s s) flash%s more than 3 times a second over %s%% "
        "of a 10-degree field, and the limit is %s%%",
        fault->first_frame, fault->last_frame, hx_decimal_of(fault->first_frame, 60, 2).text,
        hx_decimal_of(fault->last_frame, 60, 2).text, fault->cause == HX_FLASHES_RED ? " red" : "",
        percent(fault->measured).text, percent(fault->required).text);
}

static void say_lockout(hx_phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const hx_thing *thing = hx_audited_thing(audited, fault->subject.thing);
    const hx_thing *door = hx_audited_thing(audited, fault->other.thing);
    const char *lock = door->lock != NULL ? door->lock : "";
    hx_say_thing(out, audited, fault->subject.thing);
    hx_phrase_add(out, " is behind ");
    hx_say_thing(out, audited, fault->other.thing);
    if (thing->lock != NULL && strcmp(thing->lock, lock) == 0) {
        hx_phrase_add(out, ", the door that it opens");
    } else {
        hx_phrase_add(out, ", and no key to its lock \"%s\" can be had first", lock);
    }
    if (fault->more > 0) {
        hx_phrase_add(out, "; so %s %d more piece%s of loot", fault->more == 1 ? "is" : "are",
                      fault->more, fault->more == 1 ? "" : "s");
    }
}

static void say_message(hx_phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const char *subject = hx_finding_of(audited, fault).subject;
    switch (fault->cause) {
    case HX_TOO_DARK:
        hx_phrase_add(
            out, "in the opening view %s%% of the cells pass the contrast floor, and %s%% must",
            at_most(fault->measured * 100).text, percent(fault->required).text);
        break;
    case HX_LOOKS_ALIKE:
    case HX_ONLY_IN_DETAIL:
    case HX_NO_TELL:
        say_likeness(out, audited, fault);
        break;
    case HX_HIDDEN_BUT_DRAWN:
        hx_phrase_add(out, "the game says that %s is hidden, but it is drawn", subject);
        break;
    case HX_VISIBLE_BUT_NOT:
        hx_phrase_add(out, "the game says that %s is visible, but it is ", subject);
        hx_phrase_add(out, fault->measured == 0 ? "not drawn" : "drawn at %s:1, and needs 2:1",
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
        hx_phrase_add(out, "no walk from the start reaches ");
        hx_say_thing(out, audited, fault->subject.thing);
        hx_phrase_add(out, " at ");
        hx_say_place(out, audited, hx_audited_thing(audited, fault->subject.thing)->at);
        break;
    case HX_NEVER_SEEN:
        hx_say_thing(out, audited, fault->subject.thing);
        hx_phrase_add(out,
                      " is not judged: no walk from the start reaches it, or a place that sees it");
        break;
    default:
        say_glance(out, audited, fault);
    }
}

static void say_fix(hx_phrase *out, const hx_audited *audited, const hx_fault *fault)
{
    const hx_fix *fix = &fault->fix;
    const hx_species *species = species_at(audited, one_to_change(fault).species);
    const hx_thing *thing = hx_audited_thing(audited, one_to_change(fault).thing);
    const char *subject = thing != NULL ? thing->id : "";
    const char *owner = species != NULL ? species->name : subject;
    const char *kind = species != NULL ? "the species " : "";
    switch (fix->kind) {
    case HX_FIX_LIGHT:
        hx_phrase_add(out, "a level %d light at ", fix->level);
        hx_say_place(out, audited, fix->at);
        break;
    case HX_FIX_MOVE:
        hx_phrase_add(out, "move ");
        hx_say_thing(out, audited,
                     fix->key != NULL ? (int32_t)(fix->key - hx_audited_thing(audited, 0))
                                      : fault->subject.thing);
        hx_phrase_add(out, " to ");
        hx_say_place(out, audited, fix->at);
        break;
    case HX_FIX_AMBIENT:
        hx_phrase_add(out, "set ambient to %d", fix->level);
        break;
    case HX_FIX_SECTOR_LIGHT:
        if (fix->sector == HX_NO_SECTOR) {
            hx_phrase_add(out, "raise the light of each darker sector in view to %d", fix->level);
        } else {
            hx_phrase_add(out, "raise sector %d's light from %d to %d", fix->sector,
                          hx_stored_light(audited, fix->sector), fix->level);
        }
        break;
    case HX_FIX_COLOR:
        hx_phrase_add(out, "give %s%s the color \"#%06x\"", kind, owner, (unsigned)fix->color);
        break;
    case HX_FIX_GLYPH:
        hx_phrase_add(out, "give %s%s the glyph \"%c\"", kind, owner, (char)fix->glyph);
        break;
    case HX_FIX_TELL:
        hx_phrase_add(out, "give %s%s a tell", kind, owner);
        break;
    case HX_FIX_SPACE_EVENTS:
        hx_phrase_add(out, "drop each event that comes within %s s of the last that is kept",
                      hx_decimal_of(HX_EVENT_SPACING, HX_SECOND, 2).text);
        break;
    default:
        hx_phrase_add(out, "draw the scene with --no-flicker");
    }
}

/* What comes before the words for the group's first. */
static void say_company(hx_phrase *out, const hx_fault *fault, size_t count)
{
    const char *kind = fault->rule == HX_RULE_GLANCE_THREAT ? "monsters"
                       : fault->rule == HX_RULE_GLANCE_EXIT ? "exits"
                                                            : "pickups";
    const char *trouble =
        fault->group == HX_GROUP_HIDDEN        ? "cannot be seen from some entrance of their room"
        : fault->group == HX_GROUP_UNSEEN      ? "are shut away, and not judged"
        : fault->group == HX_GROUP_UNREACHABLE ? "seem out of reach"
                                               : "in one sector are hard to make out";
    hx_phrase_add(out, "%zu %s %s. The first: ", count, kind, trouble);
}

static const char *take(hx_phrase *out)
{
    out->length = 0;
    return out->text;
}

void hx_case_fault(hx_case *tested, const hx_audited *audited, const hx_fault *fault, size_t count)
{
    hx_phrase out;
    out.length = 0;
    if (count > 1) {
        say_company(&out, fault, count);
    }
    say_message(&out, audited, fault);
    hx_case_find(tested, hx_finding_of(audited, fault), "%s", take(&out));
    if (count > 1) {
        hx_say_group(&out, audited, fault, count);
        hx_case_fact(tested, "things", "%s", take(&out));
    }
    const bool in_some = fault->failing_styles > 0
                             ? (size_t)fault->failing_styles < audited->style_count
                             : fault->cause == HX_LOOKS_ALIKE;
    if (in_some) {
        say_style(&out, &fault->style);
        if (fault->failing_styles > 0) {
            hx_phrase_add(&out, " (%d of %zu styles fail)", fault->failing_styles,
                          audited->style_count);
        }
        hx_case_fact(tested, "style", "%s", take(&out));
    }
    if (fault->fix.kind != HX_FIX_NONE) {
        say_fix(&out, audited, fault);
        hx_case_fact(tested, "fix", "%s", take(&out));
    }
    if (fault->has_frame) {
        hx_phrase_command(&out, audited, fault);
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

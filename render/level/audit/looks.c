/* camouflage, mimic-tell and hue-only: whether things that must be told apart can be. */
#include <stdlib.h>
#include <string.h>
#include <uchar.h>

#include "render/level/audit/specimen.h"

#define LEAST_DISTANCE HX_FIXED(0.05)     /* at any light level */
#define LEAST_LIT_DISTANCE HX_FIXED(0.10) /* in full light */

enum { LIGHT_LEVELS = HX_MAX_LIGHT_LEVEL + 1, LETHAL = HX_ROLE_EXIT + 1, MOST_EYES = 32 };

/* One way that things of the level are drawn. */
typedef struct look {
    hx_suspect suspect;
    uint64_t key;    /* equal for things that are drawn alike */
    int32_t meaning; /* its role, or LETHAL */
    bool in_play;    /* the level has one, or declares the species */
    uint16_t shape;
    hx_specimen *lit; /* in full light for each of the eyes, and then by level for each style */
} look;

typedef struct line_up {
    hx_auditor *auditor;
    const hx_scene *scene;
    hx_verdict *verdict;
    HX_ARRAY(look) looks;
    hx_style eyes[MOST_EYES];
    size_t eye_count;
    hx_arena specimens;
    hx_error *err;
} line_up;

/* Glyphs that differ by a few pixels in most fonts are one shape. */
static uint16_t shape_of(uint16_t glyph)
{
    static const char16_t *const families[] = {u"O0ОΟ", u"Il1|│", u"oоο", u"-–—─"};
    for (size_t i = 0; i < HX_COUNT(families); i++) {
        for (const char16_t *member = families[i]; *member != 0; member++) {
            if (*member == glyph) {
                return families[i][0];
            }
        }
    }
    return glyph;
}

/* Each simulated eye in the palettes that it may meet, and last of all no colour. */
static void list_eyes(line_up *work)
{
    const hx_audit_config *config = &work->auditor->config;
    hx_style style = config->style;
    style.depth = HX_COLOR_TRUE;
    for (style.vision = HX_VISION_PROTAN; style.vision <= HX_VISION_TRITAN; style.vision++) {
        const unsigned usual = 1U << HX_PALETTE_DEFAULT | 1U << hx_palette_for(style.vision);
        for (style.palette = 0; style.palette <= HX_PALETTE_HIGH_CONTRAST; style.palette++) {
            const bool suits =
                style.palette == HX_PALETTE_HIGH_CONTRAST || (usual >> style.palette & 1) != 0;
            if (suits &&
                ((config->palettes != 0 ? config->palettes : usual) >> style.palette & 1)) {
                work->eyes[work->eye_count++] = style;
            }
        }
    }
    work->eyes[work->eye_count] = work->auditor->styles[0];
    work->eyes[work->eye_count].vision = HX_VISION_NORMAL;
    work->eyes[work->eye_count++].depth = HX_COLOR_NONE;
}

static int by_key(const void *first, const void *second)
{
    const look *one = first, *other = second;
    return one->key != other->key ? (one->key > other->key) - (one->key < other->key)
                                  : one->suspect.thing - other->suspect.thing;
}

/* Within a shape, what means the most comes last. */
static int by_shape(const void *first, const void *second)
{
    const look *one = first, *other = second;
    return one->shape != other->shape       ? one->shape - other->shape
           : one->meaning != other->meaning ? one->meaning - other->meaning
                                            : by_key(first, second);
}

static bool list_looks(line_up *work)
{
    const hx_scene *scene = work->scene;
    if (!HX_RESERVE(work->auditor->allocator, work->looks,
                    scene->species.count + scene->things.count)) {
        return false;
    }
    look *looks = work->looks.items;
    size_t count = 0;
    for (; count < scene->species.count; count++) {
        const hx_species *species = &scene->species.items[count];
        looks[count] = (look){.suspect = {-1, (int32_t)count},
                              .key = count,
                              .meaning = species->lethal ? LETHAL : (int32_t)species->role,
                              .in_play = species->source.file != NULL};
    }
    for (size_t i = 0; i < scene->things.count; i++) {
        const hx_thing *thing = &scene->things.items[i];
        if (thing->kind == HX_THING_ACTOR && looks[thing->species].suspect.thing < 0) {
            looks[thing->species].suspect.thing = (int32_t)i;
            looks[thing->species].in_play = true;
        } else if ((thing->kind == HX_THING_LOOT || thing->kind == HX_THING_EXIT) &&
                   !thing->secret) {
            const uint64_t kind = (uint64_t)thing->kind << 1 | (thing->lock != NULL);
            looks[count++] = (look){.suspect = {(int32_t)i, -1},
                                    .key = kind << 48 | (uint64_t)thing->glyph << 24 | thing->color,
                                    .meaning = (int32_t)hx_role_of(scene, thing),
                                    .in_play = true};
        }
    }
    qsort(looks, count, sizeof *looks, by_key);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || looks[i].key != looks[work->looks.count - 1].key) {
            looks[work->looks.count++] = looks[i];
        }
    }
    return true;
}

static hx_status draw_lit(const line_up *work, const hx_scene *scene, hx_suspect suspect,
                          hx_specimen *specimen)
{
    HX_TRY(hx_specimens_trace(work->auditor, scene, suspect, HX_NOBODY, HX_MAX_LIGHT_LEVEL,
                              work->err));
    *specimen = hx_specimen_in(work->auditor, &work->auditor->styles[0]);
    return HX_OK;
}

/* Only those that share a shape are drawn in every way. */
static hx_status draw_fully(line_up *work, look *drawn)
{
    hx_auditor *auditor = work->auditor;
    const bool is_species = drawn->suspect.species >= 0;
    if (drawn->lit != NULL) {
        return HX_OK;
    }
    drawn->lit = hx_arena_allocate(
        &work->specimens, work->eye_count + (is_species ? LIGHT_LEVELS * auditor->style_count : 0),
        sizeof *drawn->lit);
    if (drawn->lit == NULL) {
        return hx_fail_memory(work->err);
    }
    hx_specimen *next = drawn->lit + work->eye_count;
    for (int32_t level = is_species ? 0 : HX_MAX_LIGHT_LEVEL; level < LIGHT_LEVELS; level++) {
        HX_TRY(
            hx_specimens_trace(auditor, work->scene, drawn->suspect, HX_NOBODY, level, work->err));
        for (size_t i = 0; i < auditor->style_count && is_species; i++) {
            *next++ = hx_specimen_in(auditor, &auditor->styles[i]);
        }
    }
    for (size_t i = 0; i < work->eye_count; i++) {
        drawn->lit[i] = hx_specimen_in(auditor, &work->eyes[i]);
    }
    return HX_OK;
}

/* As the first style's eye sees them: the others are for hue-only. */
static bool is_camouflaged(const line_up *work, const look *lethal, const look *harmless,
                           hx_fault *fault)
{
    const size_t styles = work->auditor->style_count;
    for (size_t i = 0; i < LIGHT_LEVELS * styles; i++) {
        const size_t level = HX_MAX_LIGHT_LEVEL - i % LIGHT_LEVELS, style = i / LIGHT_LEVELS;
        const hx_specimen *one = &lethal->lit[work->eye_count + level * styles + style];
        const hx_specimen *other = &harmless->lit[work->eye_count + level * styles + style];
        fault->measured = hx_oklab_distance(one->ink, other->ink);
        if (one->glyph != 0 && other->glyph != 0 && fault->measured < LEAST_DISTANCE &&
            work->auditor->styles[style].vision == work->auditor->styles[0].vision) {
            fault->rule = HX_RULE_CAMOUFLAGE;
            fault->required = LEAST_DISTANCE;
            fault->light_level = (int32_t)level;
            fault->style = work->auditor->styles[style];
            return true;
        }
    }
    return false;
}

/* With no colour, two things of one shape always fall short somehow. */
static void judge_hues(const line_up *work, const look *first, const look *second, hx_fault *fault)
{
    size_t eye = 0;
    for (; eye < work->eye_count; eye++) {
        fault->measured = hx_oklab_distance(first->lit[eye].ink, second->lit[eye].ink);
        if (fault->measured < LEAST_LIT_DISTANCE || eye == work->eye_count - 1) {
            break;
        }
    }
    const hx_specimen *one = &first->lit[eye], *other = &second->lit[eye];
    fault->rule = HX_RULE_HUE_ONLY;
    fault->required = LEAST_LIT_DISTANCE;
    fault->light_level = HX_MAX_LIGHT_LEVEL;
    fault->style = work->eyes[eye];
    if (fault->style.depth == HX_COLOR_NONE &&
        (one->bold != other->bold || one->signs != other->signs)) {
        fault->cause = HX_ONLY_IN_DETAIL;
        fault->is_error = false;
    }
}

static bool mimics(const hx_scene *scene, hx_suspect mimic, hx_suspect model)
{
    const char *name = mimic.species >= 0 ? scene->species.items[mimic.species].mimics : NULL;
    return name != NULL && model.species >= 0 &&
           hx_scene_find_species(scene, name) == model.species;
}

static bool is_shape_taken(const line_up *work, uint16_t shape)
{
    size_t i = 0;
    while (i < work->looks.count && work->looks.items[i].shape != shape) {
        i++;
    }
    return i < work->looks.count;
}

static hx_status draw_mended(const line_up *work, hx_suspect subject, const hx_fix *fix,
                             hx_specimen *specimen)
{
    hx_scene *mended = NULL;
    HX_TRY(hx_mend(work->scene, subject, fix, &mended, work->err));
    const hx_status status = draw_lit(work, mended, subject, specimen);
    hx_scene_destroy(mended);
    return status;
}

/* A shape of its own holds in every light and for every eye, as no colour does. */
static hx_status find_glyph(const line_up *work, hx_fault *fault)
{
    const hx_species *species = work->scene->species.items;
    const bool of_other =
        fault->subject.species >= 0 && species[fault->subject.species].source.file == NULL &&
        (fault->other.species < 0 || species[fault->other.species].source.file != NULL);
    const hx_suspect subject = of_other ? fault->other : fault->subject;
    const char *name = subject.species >= 0 ? species[subject.species].name : "";
    const char *const sources[] = {name, "XZWMQKNHBGFEDCAxzwmqnhgf"};
    if (subject.species < 0 && (size_t)subject.thing >= work->scene->opening_things) {
        return HX_OK;
    }
    for (size_t i = 0; i < HX_COUNT(sources); i++) {
        for (const char *letter = sources[i]; *letter != '\0'; letter++) {
            const hx_fix fix = {HX_FIX_GLYPH, .glyph = (uint8_t)*letter, .of_other = of_other};
            hx_specimen drawn;
            if ((*letter | 32) < 'a' || (*letter | 32) > 'z' ||
                is_shape_taken(work, shape_of((uint16_t)fix.glyph))) {
                continue;
            }
            HX_TRY(draw_mended(work, subject, &fix, &drawn));
            if (!is_shape_taken(work, shape_of(drawn.glyph))) {
                fault->fix = fix;
                return HX_OK;
            }
        }
    }
    return HX_OK;
}

static hx_status report(const line_up *work, hx_fault *fault)
{
    if (fault->required == 0) {
        return HX_OK;
    }
    HX_TRY(find_glyph(work, fault));
    return hx_verdict_add(work->verdict, fault, work->err);
}

/* Against those of its shape that mean less, from `first` on. Each rule keeps its gravest likeness.
 */
static hx_status compare(line_up *work, look *first, look *subject)
{
    hx_fault camouflage = {0}, hue = {0};
    for (look *other = first; other->meaning < subject->meaning; other++) {
        const bool may_kill = subject->meaning == LETHAL && other->suspect.species >= 0;
        if (!subject->in_play || !(other->in_play || may_kill) ||
            mimics(work->scene, subject->suspect, other->suspect) ||
            mimics(work->scene, other->suspect, subject->suspect)) {
            continue;
        }
        HX_TRY(draw_fully(work, subject));
        HX_TRY(draw_fully(work, other));
        hx_fault fault = {.cause = HX_LOOKS_ALIKE,
                          .is_error = true,
                          .subject = subject->suspect,
                          .other = other->suspect};
        const bool camouflaged = may_kill && is_camouflaged(work, subject, other, &fault);
        if (camouflaged && fault.light_level > camouflage.light_level - !camouflage.is_error) {
            camouflage = fault;
        }
        /* Colours that are alike to every eye in full light are one problem, and not two. */
        if (camouflage.light_level == HX_MAX_LIGHT_LEVEL) {
            break;
        }
        if (other->in_play && !hue.is_error) {
            judge_hues(work, subject, other, &fault);
            hue = fault;
        }
    }
    HX_TRY(report(work, &camouflage));
    return camouflage.is_error && !hue.is_error ? HX_OK : report(work, &hue);
}

static hx_status check_tell(const line_up *work, hx_suspect mimic, const hx_specimen *drawn)
{
    const hx_species *species = &work->scene->species.items[mimic.species];
    const char *tell = species->tell != NULL ? species->tell : "";
    if (species->mimics == NULL || (tell[strspn(tell, " \t\r\n")] != '\0' && drawn->signs > 0)) {
        return HX_OK;
    }
    const hx_fix fix = {.kind = HX_FIX_TELL};
    hx_specimen mended;
    HX_TRY(draw_mended(work, mimic, &fix, &mended));
    const hx_fault fault = {.rule = HX_RULE_MIMIC_TELL,
                            .cause = HX_NO_TELL,
                            .is_error = species->lethal || species->role == HX_ROLE_THREAT,
                            .subject = mimic,
                            .other = {-1, hx_scene_find_species(work->scene, species->mimics)},
                            .light_level = HX_MAX_LIGHT_LEVEL,
                            .style = work->auditor->styles[0],
                            .fix = mended.signs > 0 ? fix : (hx_fix){0}};
    return hx_verdict_add(work->verdict, &fault, work->err);
}

static hx_status inspect(line_up *work)
{
    list_eyes(work);
    if (!list_looks(work)) {
        return hx_fail_memory(work->err);
    }
    look *looks = work->looks.items;
    for (look *next = looks; next < looks + work->looks.count; next++) {
        hx_specimen drawn;
        HX_TRY(draw_lit(work, work->scene, next->suspect, &drawn));
        next->shape = shape_of(drawn.glyph);
        if (next->suspect.species >= 0 && next->in_play) {
            HX_TRY(check_tell(work, next->suspect, &drawn));
        }
    }
    qsort(looks, work->looks.count, sizeof *looks, by_shape);
    for (look *next = looks, *first = looks; next < looks + work->looks.count; next++) {
        first = next->shape == first->shape ? first : next;
        HX_TRY(compare(work, first, next));
    }
    return HX_OK;
}

hx_status hx_check_looks(hx_auditor *auditor, hx_level level, hx_verdict *verdict, hx_error *err)
{
    line_up work = {.auditor = auditor,
                    .scene = level.scene,
                    .verdict = verdict,
                    .specimens.allocator = auditor->allocator,
                    .err = err};
    const hx_status status = inspect(&work);
    hx_arena_release(&work.specimens);
    hx_release(auditor->allocator, work.looks.items);
    return status;
}

#include "cmd/job/targets.h"

#include "render/base/error.h"
#include "render/base/fixed.h"

#include <stdio.h>
#include <string.h>

#define NAME_FIELD "{name}"
#define FRAME_FIELD "{frame}"
enum { LEAST_FRAME_DIGITS = 4 };

bool hx_target_is_per_scene(const char *pattern)
{
    return strstr(pattern, NAME_FIELD) != NULL;
}

bool hx_target_is_per_frame(const char *pattern)
{
    return strstr(pattern, FRAME_FIELD) != NULL;
}

static hx_status append_scene_name(hx_file_name *name, const char *scene, hx_error *err)
{
    const char *base = hx_is_standard_stream(scene) ? "stdin" : hx_base_name(scene);
    const char *dot = strrchr(base, '.');
    /* The leading dots of "...snap" are no name: alone they would lead to another folder. */
    const bool has_ending = dot != NULL && dot > base + strspn(base, ".");
    return hx_file_name_append(name, base, has_ending ? (size_t)(dot - base) : strlen(base), err);
}

/* Padded to one width for the whole sequence, so that the files sort in order. */
static hx_status append_frame_number(hx_file_name *name, const hx_timeline *timeline, int64_t frame,
                                     hx_error *err)
{
    char digits[24];
    const int width = snprintf(digits, sizeof digits, "%lld", (long long)timeline->end);
    (void)snprintf(digits, sizeof digits, "%0*lld", hx_max(width, LEAST_FRAME_DIGITS),
                   (long long)frame);
    return hx_file_name_append(name, digits, strlen(digits), err);
}

static bool skip(const char **text, const char *field)
{
    const bool found = strncmp(*text, field, strlen(field)) == 0;
    *text += found ? strlen(field) : 0;
    return found;
}

hx_status hx_target_name(const char *pattern, const char *scene, const hx_timeline *timeline,
                         int64_t frame, hx_file_name *name, hx_error *err)
{
    name->text[0] = '\0';
    while (*pattern != '\0') {
        HX_TRY(skip(&pattern, NAME_FIELD)    ? append_scene_name(name, scene, err)
               : skip(&pattern, FRAME_FIELD) ? append_frame_number(name, timeline, frame, err)
                                             : hx_file_name_append(name, pattern++, 1, err));
    }
    return HX_OK;
}

typedef struct target {
    hx_option_id id;
    const char *pattern;
    const hx_timeline *timeline;
    hx_claims *claims;
    bool several_scenes;
} target;

/* "--png", or "--png for cellar.snap" if that is needed to tell two writers apart. */
static const char *describe(const target *output, const char *scene)
{
    const bool names_scene = output->several_scenes && hx_target_is_per_scene(output->pattern);
    char text[512];
    (void)snprintf(text, sizeof text, "--%s%s%s", hx_option_table[output->id].name,
                   names_scene ? " for " : "", names_scene ? scene : "");
    return hx_arena_copy(&output->claims->strings, text, strlen(text));
}

/* Lines of text and a report can run on from scene to scene in a stream; a picture cannot. */
static hx_status check_sharing(const target *output, const hx_place *place, hx_error *err)
{
    const bool can_run_on =
        hx_option_table[output->id].value_is_optional && hx_place_is_stream(place);
    if (output->several_scenes && !hx_target_is_per_scene(output->pattern) && !can_run_on) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "with several scenes, the file of --%s must hold " NAME_FIELD
                       ", and \"%s\" does not",
                       hx_option_table[output->id].name, output->pattern);
    }
    return HX_OK;
}

static hx_status claim_for_scene(const target *output, const char *scene, hx_error *err)
{
    const char *writer = describe(output, scene);
    if (writer == NULL) {
        return hx_fail_memory(err);
    }
    const hx_timeline *timeline = output->timeline;
    const int64_t last = hx_target_is_per_frame(output->pattern) ? timeline->last : timeline->first;
    for (int64_t frame = timeline->first; frame <= last; frame++) {
        hx_file_name name;
        hx_place place;
        HX_TRY(hx_target_name(output->pattern, scene, timeline, frame, &name, err));
        HX_TRY(hx_place_find(name.text, &place, err));
        HX_TRY(check_sharing(output, &place, err));
        HX_TRY(hx_claim_output(output->claims, name.text, &place, writer, err));
    }
    return HX_OK;
}

static hx_status claim_target(const target *output, const hx_scene_list *list, hx_error *err)
{
    if (hx_target_is_per_frame(output->pattern) && output->id != HX_OPTION_PNG) {
        return hx_fail(err, HX_ERROR_USAGE, FRAME_FIELD " is for --png; --%s writes one file",
                       hx_option_table[output->id].name);
    }
    const size_t count = hx_target_is_per_scene(output->pattern) ? list->scenes.count : 1;
    for (size_t i = 0; i < count; i++) {
        HX_TRY(claim_for_scene(output, list->scenes.items[i].name, err));
    }
    return HX_OK;
}

hx_status hx_targets_claim(const hx_options *options, const hx_scene_list *list,
                           const hx_timeline *timeline, hx_claims *claims, hx_error *err)
{
    for (hx_option_id id = 0; id < (hx_option_id)HX_OUTPUT_COUNT; id++) {
        const target output = {id, options->outputs[id], timeline, claims, list->scenes.count > 1};
        if (output.pattern != NULL) {
            HX_TRY(claim_target(&output, list, err));
        }
    }
    return HX_OK;
}

#include "render/level/audit/glance.h"

#define LEAST_CONTRAST (3 * HX_ONE)
#define LEAST_SALIENCE HX_FIXED(0.10)
#define LEAST_SLIVERED \
    (6 * HX_ONE) /* samples tall; anything smaller is little more than its glyph */

enum {
    TILT_DEGREES = 15,
    MOST_TILT = 90 / TILT_DEGREES,
    NO_TILT = INT8_MIN,
    PHASES = 3,
    PHASE = HX_SECOND / 4,
};

/* A player tilts as little as will do and, if the subject is not made out, then straight at it. */
enum { LEAST_TILT, FULL_TILT, EFFORTS };

/* Ahead comes first: it is the likeliest to settle several subjects at once. */
static const int32_t turns[HX_GLANCES] = {0, -HX_GLANCE_DEGREES, HX_GLANCE_DEGREES};

typedef struct target {
    uint32_t thing;
    int8_t tilts[EFFORTS][HX_GLANCES]; /* that bring it into each glance, or NO_TILT */
    size_t unread;                     /* styles */
    bool is_unlikely;                  /* to be drawn, and so worth only the first frames */
    bool sought;                       /* in the frame at hand */
    hx_projection spot;                /* of its heart there */
    hx_fixed size;
    hx_reading *best; /* for each style */
} target;

typedef struct looker {
    hx_auditor *auditor;
    const hx_glances *glances;
    const hx_scene *scene;
    hx_shot ahead;
    int32_t bearing; /* of `ahead`, in whole degrees */
    target *targets;
    hx_error *err;
} looker;

hx_fixed hx_tidy_length(hx_fixed metres)
{
    const int64_t centimetres = ((int64_t)metres * 100 + HX_ONE / 2) >> 16;
    return (hx_fixed)hx_floor_divide(centimetres * HX_ONE + 50, 100);
}

static int32_t whole_degrees(hx_angle angle)
{
    return (int32_t)(((uint64_t)angle * 360 + ((uint64_t)1 << 31)) >> 32);
}

static hx_angle bearing_of(int32_t degrees)
{
    return hx_angle_from_degrees((degrees + 360) % 360 * HX_ONE);
}

hx_pose hx_entrance_pose(const hx_entrance *entrance)
{
    const hx_vec3 at = entrance->inside.at;
    return (hx_pose){HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH | HX_POSE_CAMERA,
                     {{hx_tidy_length(at.x), hx_tidy_length(at.y), at.z}},
                     bearing_of(whole_degrees(entrance->inside.yaw)),
                     0,
                     HX_CAMERA_FIRST};
}

hx_shot hx_fault_glance(const hx_fault *fault, int32_t glance)
{
    hx_shot shot = fault->shot;
    shot.pose.yaw =
        bearing_of(whole_degrees(fault->entrance->inside.yaw) + (glance - 1) * HX_GLANCE_DEGREES);
    return shot;
}

static hx_shot shot_for(const looker *work, int32_t glance, int32_t tilt)
{
    hx_shot shot = work->ahead;
    shot.pose.yaw = bearing_of(work->bearing + turns[glance]);
    shot.pose.pitch = hx_angle_from_degrees(tilt * TILT_DEGREES * HX_ONE);
    return shot;
}

static hx_bulk bulk_now(const looker *work, uint32_t thing, const hx_thing **state)
{
    const hx_presence now =
        hx_scene_presence(work->scene, thing, work->auditor->renderer->moment.now);
    *state = now.state;
    return now.state != NULL
               ? hx_bulk_of(work->scene, now.state, hx_scene_in_voxels(work->scene, now.at))
               : (hx_bulk){0};
}

/* ---- Choosing frames ------------------------------------------------------------------------- */

static void find_tilts(const looker *work, target *subject, hx_vec3 offset, int32_t glance)
{
    const hx_samples *samples = &work->auditor->renderer->samples;
    const hx_fixed across =
        hx_lens_spread((hx_film){samples->width, samples->height}, HX_DEGREES(HX_MAX_FOV_DEGREES));
    /* Clear of the top and the bottom, so that there is something around it. */
    const int64_t upward = (int64_t)across * samples->height / samples->width * 4 / 5;
    int64_t least = INT64_MAX;
    for (int32_t steps = 0; steps <= MOST_TILT; steps++) {
        const int32_t tilt = offset.z < 0 ? -steps : steps;
        const hx_pose pose = shot_for(work, glance, tilt).pose;
        const hx_basis gaze = hx_basis_facing(pose.yaw, pose.pitch);
        const int64_t depth = hx_vec3_dot(offset, gaze.forward);
        const int64_t aside = hx_vec3_dot(offset, gaze.right), above = hx_vec3_dot(offset, gaze.up);
        const int64_t miss = above < 0 ? -above : above;
        if (miss >= least) {
            return;
        }
        least = miss;
        const int64_t room = depth * upward >> 16;
        const bool nearest = 2 * miss <= depth * hx_sin(HX_DEGREES(TILT_DEGREES + 1)) >> 16;
        if (depth > 0 && (aside < 0 ? -aside : aside) <= depth * across >> 16 &&
            (miss <= room || nearest)) {
            const bool first = subject->tilts[LEAST_TILT][glance] == NO_TILT;
            subject->tilts[first ? LEAST_TILT : FULL_TILT][glance] = (int8_t)tilt;
        }
    }
}

/* Finds the frames that could hold it, and its reading if none does. */
static void take_aim(const looker *work, target *subject)
{
    const hx_observer observer = hx_auditor_observer(work->auditor);
    const hx_thing *state = NULL;
    const hx_bulk bulk = bulk_now(work, subject->thing, &state);
    const hx_vec3 offset = hx_vec3_subtract(hx_bulk_heart(work->scene, &bulk), observer.eye);
    hx_reading reading = {.cause = HX_OUT_OF_VIEW, .shot = work->ahead};
    for (int32_t glance = HX_GLANCES; glance-- > 0;) {
        subject->tilts[LEAST_TILT][glance] = subject->tilts[FULL_TILT][glance] = NO_TILT;
        find_tilts(work, subject, offset, glance);
        if (subject->tilts[LEAST_TILT][glance] != NO_TILT) {
            reading.cause = HX_BEHIND_SOMETHING;
            reading.shot = shot_for(work, glance, subject->tilts[LEAST_TILT][glance]);
        }
    }
    /* The player has just walked through it. */
    const hx_fixed apart = hx_vec3_length(hx_vec3_subtract(state->at, work->ahead.pose.at));
    if (state->kind == HX_THING_EXIT && apart <= HX_ONE) {
        reading.cause = HX_READS;
    }
    for (size_t style = 0; style < work->auditor->style_count; style++) {
        subject->best[style] = reading;
    }
    /* The renderer asks the same before it draws a thing, but the game's word needs a frame. */
    subject->is_unlikely = state->visibility == HX_HIDDEN || !hx_is_in_line(&observer, &bulk);
    const bool may_show = state->visibility != HX_VISIBLE_IF_LIT || !subject->is_unlikely;
    subject->unread = may_show && reading.cause != HX_READS ? work->auditor->style_count : 0;
}

/* ---- Judging a frame ------------------------------------------------------------------------- */

static hx_site site_of(const target *subject)
{
    return (hx_site){subject->spot.x >> 16, subject->spot.y >> 17};
}

/* Whether its cell shows another thing, or the edge of something nearer that it only just clears.
 */
static bool is_covered(const looker *work, const target *subject)
{
    const hx_frame *frame = work->auditor->frame;
    const hx_samples *samples = &work->auditor->renderer->samples;
    const hx_site site = site_of(subject);
    if (!hx_rect_holds(hx_frame_rect(frame), site)) {
        return false;
    }
    const int32_t upper = 2 * site.row * samples->stride + site.column;
    return HX_OWNER_KIND(frame->owners[site.row * frame->columns + site.column]) ==
               HX_OWNER_THING ||
           (samples->opaque.material[upper] != HX_AIR &&
            samples->opaque.depth[upper] < subject->spot.depth);
}

static hx_reading explain_absence(const looker *work, const target *subject)
{
    const hx_observer observer = hx_auditor_observer(work->auditor);
    const hx_thing *state = NULL;
    const hx_bulk bulk = bulk_now(work, subject->thing, &state);
    if (state == NULL || state->visibility == HX_HIDDEN || !hx_is_in_line(&observer, &bulk)) {
        return (hx_reading){.cause = HX_BEHIND_SOMETHING};
    }
    const hx_glimpse glimpse = hx_glimpse_of(&observer, state, &bulk);
    if (!glimpse.seen) {
        return (hx_reading){.cause = HX_UNLIT,
                            .measured = glimpse.level * HX_ONE,
                            .required = HX_DARKNESS_LEVEL * HX_ONE};
    }
    /* A sliver of it may be in line, and too thin to draw; or another thing may cover it. */
    const bool is_speck = subject->size < 2 * HX_ONE &&
                          hx_space_connects(&observer.lighting->space, observer.eye,
                                            hx_bulk_heart(work->scene, &bulk), HX_BLOCKS_SIGHT);
    return (hx_reading){.cause = is_speck && !is_covered(work, subject) ? HX_TOO_SMALL
                                                                        : HX_BEHIND_SOMETHING};
}

/* The glyph is one cell of a body, and the rest may read where it does not. */
static hx_rect body_if_dim(const hx_frame *frame, const hx_mark *mark, const target *subject)
{
    return mark != NULL && mark->contrast < LEAST_CONTRAST
               ? hx_body_cells(frame, (hx_site){mark->column, mark->row}, subject->size)
               : (hx_rect){0};
}

/* Whether its middle is hidden, and less than a third of its breadth shows beside what hides it. */
static bool is_sliver(const looker *work, const target *subject, const hx_mark *mark,
                      hx_rect around)
{
    const hx_frame *frame = work->auditor->frame;
    const hx_owner own = HX_OWNER(HX_OWNER_THING, mark->thing);
    const hx_site heart = site_of(subject);
    if (subject->size < LEAST_SLIVERED || !is_covered(work, subject) ||
        frame->owners[heart.row * frame->columns + heart.column] == own) {
        return false;
    }
    int32_t shown = 0;
    for (int32_t row = around.top; row < around.bottom; row++) {
        for (int32_t column = around.left; column < around.right; column++) {
            shown += frame->owners[row * frame->columns + column] == own;
        }
    }
    const int32_t rows = hx_min(around.bottom - around.top, subject->size >> 17);
    const int32_t breadth = hx_min(around.right - around.left, (subject->size >> 16) * 2 / 3);
    return 3 * shown < rows * breadth;
}

static hx_reading read_subject(const looker *work, const target *subject)
{
    const hx_frame *frame = work->auditor->frame;
    const hx_mark *mark = hx_frame_mark(frame, subject->thing);
    if (mark == NULL) {
        return explain_absence(work, subject);
    }
    const hx_fixed contrast =
        hx_max(mark->contrast, hx_body_contrast(frame, mark, body_if_dim(frame, mark, subject)));
    if (contrast < LEAST_CONTRAST) {
        return (hx_reading){.cause = HX_DIM, .measured = contrast, .required = LEAST_CONTRAST};
    }
    const hx_rect around =
        hx_surroundings(frame, (hx_site){mark->column, mark->row}, subject->size);
    const hx_fixed salience =
        hx_salience(&work->auditor->colors, frame, mark, around, LEAST_SALIENCE);
    /* What peeps out from behind its like is not lost in a wall, and no light or paint would help.
     */
    if ((salience < LEAST_SALIENCE && hx_is_in_a_crowd(frame, mark, around)) ||
        is_sliver(work, subject, mark, around)) {
        return (hx_reading){.cause = HX_BEHIND_SOMETHING};
    }
    return (hx_reading){.cause = salience < LEAST_SALIENCE ? HX_LOST : HX_READS,
                        .measured = salience,
                        .required = LEAST_SALIENCE};
}

static bool is_open(const target *subject, size_t style)
{
    return subject->sought && subject->best[style].cause != HX_READS;
}

/* Round where the subjects' glyphs were in the last frame or, with none, where they should be. */
static hx_rect cells_needed(const looker *work, size_t style, bool has_marks)
{
    const hx_frame *frame = work->auditor->frame;
    hx_rect needed = {0};
    for (const target *subject = work->targets; subject < work->targets + work->glances->count;
         subject++) {
        if (!is_open(subject, style)) {
            continue;
        }
        const hx_mark *mark = has_marks ? hx_frame_mark(frame, subject->thing) : NULL;
        const hx_rect around = hx_surroundings(
            frame, mark != NULL ? (hx_site){mark->column, mark->row} : site_of(subject),
            subject->size);
        const hx_rect body = body_if_dim(frame, mark, subject);
        needed = hx_rect_is_empty(around) ? needed : hx_rect_join(needed, around);
        needed = hx_rect_is_empty(body) ? needed : hx_rect_join(needed, body);
    }
    return needed;
}

static void keep_better(const looker *work, target *subject, size_t style, const hx_shot *shot)
{
    hx_reading reading = read_subject(work, subject);
    hx_reading *best = &subject->best[style];
    if (reading.cause < best->cause ||
        (reading.cause == best->cause && reading.measured <= best->measured)) {
        return;
    }
    if (hx_cause_is_error(reading.cause)) {
        const hx_observer observer = hx_auditor_observer(work->auditor);
        const hx_thing *state = NULL;
        const hx_bulk bulk = bulk_now(work, subject->thing, &state);
        reading.light_level = hx_light_level_on(&observer, state, &bulk);
    }
    reading.shot = *shot;
    *best = reading;
    subject->unread -= reading.cause == HX_READS;
}

/* Gives whether the game has vouched for it or hidden it. */
static bool locate(const looker *work, target *subject)
{
    hx_view view = *hx_renderer_view(work->auditor->renderer);
    const hx_thing *state = NULL;
    const hx_bulk bulk = bulk_now(work, subject->thing, &state);
    view.far = INT32_MAX;
    subject->spot = (hx_projection){0};
    (void)hx_view_project(&view, hx_bulk_heart(work->scene, &bulk), &subject->spot);
    subject->size = hx_clamp_wide((int64_t)bulk.length * subject->spot.scale >> 16, 0, INT32_MAX);
    return state != NULL && state->visibility != HX_VISIBLE_IF_LIT;
}

static hx_status judge_frame(const looker *work, const hx_shot *shot)
{
    hx_auditor *auditor = work->auditor;
    const hx_glances *glances = work->glances;
    HX_TRY(hx_auditor_trace(auditor, work->scene, shot, work->err));
    bool check_honesty = false;
    for (size_t i = 0; i < glances->count; i++) {
        check_honesty |=
            work->targets[i].sought && locate(work, &work->targets[i]) && glances->verdict != NULL;
    }
    bool has_marks = false;
    for (size_t style = 0; style < auditor->style_count; style++) {
        const hx_rect whole = hx_frame_rect(auditor->frame);
        hx_rect shown = {0};
        hx_rect needed = check_honesty ? whole : cells_needed(work, style, has_marks);
        while (!hx_rect_encloses(shown, needed)) {
            shown = hx_renderer_present_part(auditor->renderer, &auditor->styles[style],
                                             hx_rect_join(shown, needed), auditor->frame);
            has_marks = true;
            needed = cells_needed(work, style, true);
        }
        for (size_t i = 0; i < glances->count && !hx_rect_is_empty(shown); i++) {
            if (is_open(&work->targets[i], style)) {
                keep_better(work, &work->targets[i], style, shot);
            }
        }
        if (check_honesty) {
            const hx_fault where = {
                .style = auditor->styles[style], .shot = *shot, .entrance = glances->entrance};
            HX_TRY(hx_check_honesty(auditor, auditor->frame, &where, glances->since,
                                    glances->verdict, work->err));
        }
    }
    return HX_OK;
}

static hx_status try_glance(const looker *work, int32_t phase, int32_t effort, int32_t glance)
{
    for (int32_t tilt = MOST_TILT; tilt >= -MOST_TILT; tilt--) {
        bool wanted = false;
        for (size_t i = 0; i < work->glances->count; i++) {
            target *subject = &work->targets[i];
            subject->sought = subject->unread > 0 && subject->tilts[effort][glance] == tilt &&
                              (!subject->is_unlikely || phase + effort == 0);
            wanted |= subject->sought;
        }
        if (wanted) {
            hx_shot shot = shot_for(work, glance, tilt);
            const hx_micros time = work->glances->time + (hx_micros)phase * PHASE;
            const hx_micros last = (hx_micros)HX_MAX_SECONDS * HX_SECOND;
            shot.time = (hx_time){time < last ? time : last, HX_SECOND};
            HX_TRY(judge_frame(work, &shot));
        }
    }
    return HX_OK;
}

static hx_reading worst_of(const hx_reading *best, size_t styles)
{
    hx_reading worst = best[0];
    int32_t failing = 0;
    for (size_t style = 0; style < styles; style++) {
        const hx_cause cause = best[style].cause;
        failing += cause != HX_READS;
        if (hx_cause_is_error(cause) ? !hx_cause_is_error(worst.cause)
                                     : cause != HX_READS && worst.cause == HX_READS) {
            worst = best[style];
            worst.style = (int32_t)style;
        }
    }
    worst.failing_styles = failing;
    return worst;
}

static hx_status look(const looker *work, hx_reading *readings)
{
    const hx_glances *glances = work->glances;
    const size_t styles = work->auditor->style_count;
    HX_TRY(hx_renderer_prepare(work->auditor->renderer, work->scene, &work->ahead, work->err));
    for (size_t i = 0; i < glances->count; i++) {
        work->targets[i] = (target){.thing = glances->subjects[i], .best = readings + i * styles};
        take_aim(work, &work->targets[i]);
    }
    for (int32_t step = 0; step < PHASES * EFFORTS * HX_GLANCES; step++) {
        HX_TRY(try_glance(work, step / (EFFORTS * HX_GLANCES), step / HX_GLANCES % EFFORTS,
                          step % HX_GLANCES));
    }
    for (size_t i = 0; i < glances->count; i++) {
        glances->readings[i] = worst_of(work->targets[i].best, styles);
    }
    return HX_OK;
}

hx_status hx_glance(hx_auditor *auditor, const hx_glances *glances, hx_error *err)
{
    hx_scene *opened = NULL;
    HX_TRY(hx_scene_open_door(glances->scene, glances->entrance->door, &opened, err));
    looker work = {.auditor = auditor,
                   .glances = glances,
                   .scene = opened,
                   .ahead = hx_opening_shot(auditor),
                   .bearing = whole_degrees(glances->entrance->inside.yaw),
                   .targets = hx_allocate(auditor->allocator, glances->count, sizeof(target)),
                   .err = err};
    work.ahead.pose = hx_entrance_pose(glances->entrance);
    work.ahead.time = (hx_time){glances->time, HX_SECOND};
    hx_reading *readings =
        hx_allocate(auditor->allocator, glances->count, auditor->style_count * sizeof *readings);
    const hx_status status =
        work.targets != NULL && readings != NULL ? look(&work, readings) : hx_fail_memory(err);
    hx_release(auditor->allocator, readings);
    hx_release(auditor->allocator, work.targets);
    hx_scene_destroy(opened);
    return status;
}

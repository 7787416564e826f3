/* The readability laws, judged on rendered frames. docs/audit.md gives the rules and the reasons
 * for their thresholds. Objects use the allocator of the configuration's renderer. */
#ifndef HX_AUDIT_H
#define HX_AUDIT_H

#include "render/level.h"

typedef enum hx_rule {
    HX_RULE_CONTRAST_FLOOR,
    HX_RULE_GLANCE_THREAT,
    HX_RULE_GLANCE_EXIT,
    HX_RULE_GLANCE_LOOT,
    HX_RULE_CAMOUFLAGE,
    HX_RULE_MIMIC_TELL,
    HX_RULE_HONEST_DARKNESS,
    HX_RULE_HUE_ONLY,
    HX_RULE_FLASH,
    HX_RULE_UNREACHABLE,
} hx_rule;

extern const char *const hx_rule_names[];

/* What is wrong, and what a fault's `measured` and `required` are. */
typedef enum hx_cause {
    /* A glance, from the worst to the best. */
    HX_OUT_OF_VIEW,
    HX_BEHIND_SOMETHING,
    HX_TOO_SMALL,
    HX_UNLIT, /* a light level */
    HX_DIM,   /* contrast */
    HX_LOST,  /* distance from the colours around it */
    HX_READS,

    HX_TOO_DARK,       /* a share of the cells */
    HX_LOOKS_ALIKE,    /* distance between two colours */
    HX_ONLY_IN_DETAIL, /* with no colour, two glyphs differ only in weight or in a sign beside one
                        */
    HX_NO_TELL,
    HX_HIDDEN_BUT_DRAWN,
    HX_VISIBLE_BUT_NOT, /* contrast */
    HX_FLASHES,         /* a share of ten degrees of sight */
    HX_FLASHES_RED,
    HX_LOCKED_AWAY,
    HX_NO_WAY,
    HX_NEVER_SEEN, /* a threat that cannot be walked to, nor seen from where one can walk */
} hx_cause;

typedef enum hx_fix_kind {
    HX_FIX_NONE,
    HX_FIX_LIGHT,        /* one more, of `level`, at `at` */
    HX_FIX_AMBIENT,      /* `level` */
    HX_FIX_SECTOR_LIGHT, /* of a Doom map: `sector`, or else all, has at least the stored `level` */
    HX_FIX_COLOR,        /* of the thing, or of an actor's species */
    HX_FIX_GLYPH,        /* the same */
    HX_FIX_TELL,
    HX_FIX_MOVE,         /* to `at` */
    HX_FIX_SPACE_EVENTS, /* those that come within HX_EVENT_SPACING of the last that is kept go */
    HX_FIX_NO_FLICKER,   /* the style; the scene stays as it is */
} hx_fix_kind;

enum { HX_EVENT_SPACING = 340000 };

/* A change that was tried, and with which the rule passed. */
typedef struct hx_fix {
    hx_fix_kind kind;
    hx_vec3 at;
    int32_t level;
    int32_t sector;
    hx_rgb color;
    uint32_t glyph;
    hx_micros since;     /* when the subject is as the fix takes it to be */
    bool of_other;       /* it changes what the subject looks like, since the subject is built in */
    const hx_thing *key; /* what a move is of, if that frees the subject; in the scene, or NULL */
} hx_fix;

/* A thing, a species, or an actor and its species. What is lacking is -1. */
typedef struct hx_suspect {
    int32_t thing, species;
} hx_suspect;

/* A Doom map has hundreds of things, and hides many on purpose. Errors in one sector of a room have
 * a group of their own, from the last of these on. */
enum { HX_GROUP_HIDDEN = 1, HX_GROUP_UNSEEN, HX_GROUP_UNREACHABLE, HX_FIRST_SECTOR_GROUP };

typedef struct hx_fault {
    hx_rule rule;
    hx_cause cause;
    bool is_error;
    hx_suspect subject;
    hx_suspect other; /* what it looks like, or the door that it is locked behind */
    hx_fixed measured, required;
    int32_t light_level;
    int32_t sector; /* of a glance: that the subject is in, or HX_NO_SECTOR */
    hx_style style; /* the first that it fails in */
    int32_t failing_styles;
    bool has_frame; /* `shot` and `style` show it, with the entrance's door open */
    hx_shot shot;
    hx_fixed floor_share;        /* of a glance; a figure, and no part of the verdict */
    const hx_entrance *entrance; /* the worst, or NULL; it points into the rooms */
    int32_t failing_entrances;
    hx_micros since; /* when the subject appears */
    bool from_afar;  /* it cannot be walked to, and the entrance is that of a room that sees it */
    int64_t first_frame, last_frame; /* of a flash, in sixtieths of a second */
    int32_t more;                    /* pieces of loot that are behind the same door */
    /* 0, or else it is one problem with the others of this rule and number. */
    int32_t group;
    hx_fix fix;
} hx_fault;

/* Zero it to start. The calls that take one add to it. */
typedef struct hx_verdict {
    struct {
        hx_fault *items;
        size_t count, capacity;
    } faults;
    size_t subjects, glances; /* that were judged, and traced */
    hx_fixed floor_share;     /* of the opening view but for a bright sky, in its worst style */
    const hx_allocator *allocator;
} hx_verdict;

void hx_verdict_release(hx_verdict *verdict);
/* Puts errors first, and then goes by rule, group and subject. Keeps one of each repeated fault. */
void hx_verdict_sort(hx_verdict *verdict);
/* How many faults of a sorted verdict, from `first` on, are one problem. */
size_t hx_verdict_group(const hx_verdict *verdict, size_t first);
hx_status hx_verdict_join(hx_verdict *verdict, const hx_verdict *more, hx_error *err);

/* Each of the three masks has a bit for every value to be judged, or is 0 for the usual ones. */
typedef struct hx_audit_config {
    hx_renderer_config renderer;
    hx_style style; /* gives what the masks do not */
    hx_quality quality;
    unsigned depths, palettes, visions;
    const hx_path *path; /* along which to look for flashes, or NULL */
} hx_audit_config;

hx_audit_config hx_audit_defaults(void);
/* The eye that a palette is for, and the palette for an eye. */
hx_vision hx_vision_for(hx_palette palette);
hx_palette hx_palette_for(hx_vision vision);

/* One thread uses an auditor at a time. It may be given one level after another. */
typedef struct hx_auditor hx_auditor;

hx_status hx_auditor_create(const hx_audit_config *config, hx_auditor **auditor, hx_error *err);
void hx_auditor_destroy(hx_auditor *auditor);
const hx_style *hx_auditor_styles(const hx_auditor *auditor, size_t *count);

/* A level is judged from its start, so its scene cannot be one derived at a later moment. */
typedef struct hx_level {
    const hx_scene *scene;
    const hx_rooms *rooms;
} hx_level;

/* The rules for a level as a whole. */
hx_status hx_audit_whole(hx_auditor *auditor, hx_level level, hx_verdict *verdict, hx_error *err);
/* The rules for a share of the rooms: `first` and `end` are from 0 to their number, but do not name
 * rooms. How they are shared out changes nothing. */
hx_status hx_audit_rooms(hx_auditor *auditor, hx_level level, size_t first, size_t end,
                         hx_verdict *verdict, hx_error *err);
/* honest-darkness for a frame of the auditor's size that is claimed to show this shot. */
hx_status hx_audit_frame(hx_auditor *auditor, const hx_scene *scene, const hx_shot *shot,
                         const hx_frame *frame, hx_verdict *verdict, hx_error *err);

/* The scene with a door open from the start and for good; with -1 for the door, the scene itself.
 */
hx_status hx_scene_open_door(const hx_scene *scene, int32_t door, hx_scene **opened, hx_error *err);

/* ---- Pictures -------------------------------------------------------------------------------- */

enum { HX_GLANCES = 3, HX_GLANCE_DEGREES = 60 };

/* The fault's shot turned to the left, ahead or to the right (0 to 2) from its entrance. */
hx_shot hx_fault_glance(const hx_fault *fault, int32_t glance);
/* Draws the fault's scene, mended or not, with a ring round the subject if that is in view. A fault
 * with no frame of its own shows the two things that look alike. The frame lasts until the
 * auditor's next call. */
hx_status hx_audit_picture(hx_auditor *auditor, const hx_scene *scene, const hx_fault *fault,
                           bool mended, const hx_frame **frame, hx_error *err);
/* Makes a plan of one storey, each room coloured and hatched by the worst of its faults. */
hx_status hx_audit_map(hx_level level, const hx_verdict *verdict, int32_t storey, hx_frame **map,
                       hx_error *err);

#endif

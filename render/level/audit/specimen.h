/* Things drawn on their own, from so far away that each is one glyph. */
#ifndef HX_LEVEL_AUDIT_SPECIMEN_H
#define HX_LEVEL_AUDIT_SPECIMEN_H

#include "render/level/audit/auditor.h"

enum { HX_SPECIMEN_COLUMNS = 24, HX_SPECIMEN_ROWS = 5 };

typedef struct hx_specimen {
    uint16_t glyph; /* 0 if it is not drawn */
    bool bold;
    int32_t signs; /* cells beside the glyph, such as a tell or a glint */
    hx_oklab ink;
} hx_specimen;

/* Traces them side by side in an even light, with the auditor's small renderer. `second` may be
 * nobody. */
hx_status hx_specimens_trace(hx_auditor *auditor, const hx_scene *scene, hx_suspect first,
                             hx_suspect second, int32_t light_level, hx_error *err);
/* Presents that trace into the small frame, and gives the first of them. */
hx_specimen hx_specimen_in(hx_auditor *auditor, const hx_style *style);

#endif

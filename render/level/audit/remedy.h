/* Looking for a change with which a subject reads. */
#ifndef HX_LEVEL_AUDIT_REMEDY_H
#define HX_LEVEL_AUDIT_REMEDY_H

#include "render/level/audit/auditor.h"

/* Fills in the fix of a glance's fault, if one is found. With it the subject reads from the fault's
 * entrance, and no other entrance gives a fault as grave. */
hx_status hx_find_remedy(hx_auditor *auditor, hx_level level, hx_fault *fault, hx_error *err);

/* The same for a group of errors in one sector of a Doom map: the least light with which all read.
 */
hx_status hx_find_sector_light(hx_auditor *auditor, hx_level level, hx_fault *faults, size_t count,
                               hx_error *err);

#endif

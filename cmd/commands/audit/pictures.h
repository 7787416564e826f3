/* The pictures of an audit's page. */
#ifndef HX_CMD_COMMANDS_AUDIT_PICTURES_H
#define HX_CMD_COMMANDS_AUDIT_PICTURES_H

#include "cmd/commands/audit/words.h"

/* Each adds to the case's latest finding or, before the first, to the case. With no auditor they
 * add only what says that pictures were left out. */
hx_status hx_case_maps(hx_case *tested, const hx_auditor *auditor, hx_level level,
                       const hx_verdict *verdict, hx_error *err);
hx_status hx_case_illustrate(hx_case *tested, hx_auditor *auditor, const hx_audited *audited,
                             const hx_fault *fault, hx_error *err);

#endif

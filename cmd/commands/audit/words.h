/* A fault as a finding: what is wrong, the command that shows it, and the fix. */
#ifndef HX_CMD_COMMANDS_AUDIT_WORDS_H
#define HX_CMD_COMMANDS_AUDIT_WORDS_H

#include "cmd/options/options.h"
#include "render/audit.h"

typedef struct hx_audited {
    const hx_options *options;
    const char *name; /* as the command line gives it */
    const char *map;  /* or NULL */
    hx_level level;
    size_t style_count;
} hx_audited;

/* Its rule, severity, subject, file and line. */
hx_finding hx_finding_of(const hx_audited *audited, const hx_fault *fault);
/* One finding for the `count` faults of a group. */
void hx_case_fault(hx_case *tested, const hx_audited *audited, const hx_fault *fault, size_t count);

#endif

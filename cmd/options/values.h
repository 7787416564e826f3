/* What each option's value means. */
#ifndef HX_CMD_OPTIONS_VALUES_H
#define HX_CMD_OPTIONS_VALUES_H

#include "cmd/options/options.h"

typedef struct hx_value_text {
    char text[96];
} hx_value_text;

typedef struct hx_option_heading {
    unsigned group;
    const char *text; /* ends in a colon, after which a second line may give a note */
} hx_option_heading;

/* In the order of --help, ending with one that has no text. */
extern const hx_option_heading hx_option_headings[];

/* What an option takes, as --help shows it: "FILE", "unicode|ascii" or nothing. */
hx_value_text hx_option_values(const hx_option *option);
hx_status hx_option_store(hx_options *options, hx_option_id id, const char *value, hx_error *err);

#endif

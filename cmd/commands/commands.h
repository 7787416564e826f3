/* The subcommands. Each has said what went wrong by the time that it returns. */
#ifndef HX_CMD_COMMANDS_COMMANDS_H
#define HX_CMD_COMMANDS_COMMANDS_H

#include "cmd/options/options.h"
#include "cmd/os/message.h"

typedef enum hx_exit { HX_EXIT_SUCCESS = 0, HX_EXIT_FAILED = 1, HX_EXIT_ERROR = 2 } hx_exit;

typedef struct hx_command {
    const char *name, *operands, *summary;
    const char *const *verbs; /* one of which comes next; or NULL */
    hx_exit (*run)(hx_options *options);
    unsigned option_groups;
    const char *usage, *description; /* whole lines */
} hx_command;

enum { HX_COMMAND_COUNT = 10 };

/* The first is the default. --help, the manual page and the completions are made from this. */
extern const hx_command hx_commands[HX_COMMAND_COUNT];
extern const char *const hx_golden_verb_names[];

hx_exit hx_command_render(hx_options *options);
/* Rendering with --stream, once the outputs are settled. */
hx_exit hx_command_stream(hx_options *options);
hx_exit hx_command_convert(hx_options *options);
hx_exit hx_command_play(hx_options *options);
hx_exit hx_command_audit(hx_options *options);
hx_exit hx_command_diff(hx_options *options);
hx_exit hx_command_generate(hx_options *options);
hx_exit hx_command_golden(hx_options *options);
hx_exit hx_command_info(hx_options *options);
hx_exit hx_command_merge(hx_options *options);
hx_exit hx_command_serve(hx_options *options);

/* Says what `err` holds if `status` is a failure. */
static inline hx_exit hx_conclude(hx_status status, const hx_error *err)
{
    if (status == HX_OK) {
        return HX_EXIT_SUCCESS;
    }
    hx_say("%s", err->message);
    return HX_EXIT_ERROR;
}

static inline hx_exit hx_exit_for(const hx_results *results)
{
    const hx_tally tally = hx_results_tally(results);
    return tally.broken > 0 ? HX_EXIT_ERROR : tally.failed > 0 ? HX_EXIT_FAILED : HX_EXIT_SUCCESS;
}

#endif

/* Choosing a subcommand, and --help. */
#include "cmd/commands/commands.h"
#include "cmd/os/descriptor.h"
#include "cmd/os/output.h"
#include "cmd/os/signals.h"
#include "formats/text.h"

#include <stdio.h>
#include <unistd.h>

/* Leaves `found` alone if the word is an option or a scene. */
static hx_status find_command(const char *word, const hx_command **found, hx_error *err)
{
    const char *names[HX_COMMAND_COUNT + 1] = {0};
    for (size_t i = 0; i < HX_COMMAND_COUNT; i++) {
        names[i] = hx_commands[i].name;
    }
    const int32_t index = hx_find_word(names, word);
    if (index >= 0) {
        *found = &hx_commands[index];
    } else if (word[0] != '-' && strpbrk(word, "./") == NULL && access(word, F_OK) != 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "no file or command \"%s\"; the nearest command is \"%s\" (see --help)",
                       word, hx_nearest_word(names, word));
    }
    return HX_OK;
}

static hx_status write_text(hx_output *output, const char *text, hx_error *err)
{
    return hx_output_write(output, text, strlen(text), err);
}

/* The default command's help lists the others. */
static hx_status write_help(const hx_command *chosen, hx_output *output, hx_error *err)
{
    HX_TRY(write_text(output, chosen->usage, err));
    for (size_t i = 1; chosen == hx_commands && i < HX_COMMAND_COUNT; i++) {
        char call[64], line[192];
        (void)snprintf(call, sizeof call, "%s %s", hx_commands[i].name, hx_commands[i].operands);
        (void)snprintf(line, sizeof line, "       hexrender %-22s %s\n", call,
                       hx_commands[i].summary);
        HX_TRY(write_text(output, line, err));
    }
    HX_TRY(write_text(output, "\n", err));
    HX_TRY(write_text(output, chosen->description, err));
    return hx_options_write_help(chosen->option_groups, hx_output_sink(output), err);
}

static hx_status write_about(const hx_command *chosen, bool help, hx_output *output, hx_error *err)
{
    char version[64];
    (void)snprintf(version, sizeof version, "hexrender %s (look revision %d)\n", HX_VERSION,
                   HX_LOOK_REVISION);
    HX_TRY(help ? write_help(chosen, output, err) : write_text(output, version, err));
    return hx_output_commit(output, err);
}

static hx_status print_about(const hx_command *chosen, bool help, hx_error *err)
{
    hx_output *output = NULL;
    HX_TRY(hx_output_open("-", &output, err));
    const hx_status status = write_about(chosen, help, output, err);
    hx_output_destroy(output);
    return status;
}

static hx_status parse(int argc, char **argv, const hx_command **chosen, hx_options *options,
                       hx_error *err)
{
    const hx_command *named = NULL;
    if (argc > 1 && strcmp(argv[1], "help") == 0 && access(argv[1], F_OK) != 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "for help, use hexrender --help, or hexrender COMMAND --help");
    }
    if (argc > 1) {
        HX_TRY(find_command(argv[1], &named, err));
    }
    *chosen = named != NULL ? named : &hx_commands[0];
    const int skipped = named != NULL ? 1 : 0;
    return hx_options_parse(options, (*chosen)->option_groups, argc - skipped, argv + skipped, err);
}

static hx_exit run(int argc, char **argv, hx_options *options)
{
    hx_error err;
    const hx_command *chosen = NULL;
    const hx_status status = parse(argc, argv, &chosen, options, &err);
    if (status != HX_OK) {
        return hx_conclude(status, &err);
    }
    if (options->given[HX_OPTION_HELP] || options->given[HX_OPTION_VERSION]) {
        return hx_conclude(print_about(chosen, options->given[HX_OPTION_HELP], &err), &err);
    }
    return chosen->run(options);
}

int main(int argc, char **argv)
{
    hx_reserve_standard_streams();
    hx_signals_ignore_write_failures();
    hx_options options = hx_options_defaults();
    const hx_exit result = run(argc, argv, &options);
    hx_options_release(&options);
    return (int)result;
}

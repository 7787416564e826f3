/* The table of subcommands. */
#include "cmd/commands/commands.h"
#include "cmd/os/descriptor.h"
#include "cmd/os/output.h"
#include "cmd/os/signals.h"
#include "formats/text.h"

#include <stdio.h>
#include <unistd.h>

typedef struct command {
    const char *name;
    hx_exit (*run)(hx_options *options);
    unsigned option_groups;
    const char *usage;
} command;

/* The first is the default. */
static const command commands[] = {
    {"render", hx_command_render,
     HX_GROUP_OUTPUT | HX_GROUP_BUDGET | HX_GROUP_PICTURE | HX_GROUP_CAMERA | HX_GROUP_DOORS |
         HX_GROUP_STREAM | HX_GROUP_TIME | HX_GROUP_SPEED | HX_GROUP_FOLDERS | HX_GROUP_SPEECH |
         HX_GROUP_IMPORT | HX_GROUP_GENERAL,
     "Usage: hexrender SCENE... [options]     draw scenes as 3D terminal art\n"
     "       hexrender --stream [SCENE]       draw a game's messages as they come\n"
     "       hexrender play SCENE             walk around in a scene\n"
     "       hexrender convert IN OUT         write a scene as .snap or .snapb\n"
     "       hexrender generate --seed N      make up a dungeon, as a .snap\n"
     "       hexrender diff A B               say how two frames or pictures differ\n"
     "       hexrender golden VERB [SUITE]    check, update or review golden frames\n"
     "       hexrender audit SCENE...         find where a player would miss something\n"
     "       hexrender merge REPORT...        join the JSON reports of shards\n"
     "       hexrender serve [--root DIR]     an HTTP service, and a workbench for the browser\n"
     "       hexrender info SCENE [--json]    show what was read from a scene\n\n"
     "SCENE is a .snap, .snapb, .vox or .wad file, a Tiled map, a text grid, a folder of them,\n"
     "or - for standard input.\n"
     "The exit status is 0, or 2 for bad usage, bad input or a failed write.\n"},
    {"play", hx_command_play,
     HX_GROUP_PICTURE | HX_GROUP_CAMERA | HX_GROUP_PLAY | HX_GROUP_IMPORT | HX_GROUP_SPEECH |
         HX_GROUP_SPEED | HX_GROUP_GENERAL,
     "Usage: hexrender play SCENE [options]\n\n"
     "Walks around a scene in the terminal, and reloads it whenever it is saved.\n"
     "Press ? for the keys, and q to quit. With --screenreader, type help.\n"},
    {"convert", hx_command_convert, HX_GROUP_CONVERT | HX_GROUP_IMPORT | HX_GROUP_GENERAL,
     "Usage: hexrender convert IN OUT [options]\n\n"
     "Writes any scene as a .snap (text) or a .snapb (binary) that draws the same.\n"
     "Either may be -, for standard input or output.\n"},
    {"generate", hx_command_generate, HX_GROUP_GENERATE | HX_GROUP_GENERAL,
     "Usage: hexrender generate --seed N [OUT] [options]\n\n"
     "Writes a furnished dungeon that can be won, as a .snap, to OUT or standard output.\n"
     "The same seed and size always give the same one.\n"},
    {"diff", hx_command_diff, HX_GROUP_DIFF | HX_GROUP_FORMAT | HX_GROUP_GENERAL,
     "Usage: hexrender diff A B [options]\n\n"
     "Compares two frames (.ans) or two PNG files exactly, and says what differs and where.\n"
     "The exit status is 0 if they match, 1 if they differ, and 2 for trouble.\n"},
    {"golden", hx_command_golden,
     HX_GROUP_CASES | HX_GROUP_RESULTS | HX_GROUP_PICTURES_OUT | HX_GROUP_SPEED | HX_GROUP_GENERAL,
     "Usage: hexrender golden check [SUITE] [options]    compare each case with its golden\n"
     "       hexrender golden update [SUITE] [options]   write what changed; remove what is stale\n"
     "       hexrender golden review [SUITE] [options]   accept or reject each difference\n\n"
     "SUITE is a file or its folder; golden/suite.yaml by default. Reports are for check alone.\n"
     "The exit status is 0, 1 if a case failed, or 2 for bad usage, bad input or a failed "
     "write.\n"},
    {"audit", hx_command_audit,
     HX_GROUP_PICTURE | HX_GROUP_AUDIT | HX_GROUP_IMPORT | HX_GROUP_CASES | HX_GROUP_RESULTS |
         HX_GROUP_FOLDERS | HX_GROUP_SPEED | HX_GROUP_GENERAL,
     "Usage: hexrender audit SCENE|DIR... [options]\n\n"
     "Looks into every room from each entrance, says where a player would miss a threat, an exit\n"
     "or loot, and gives a fix that it has tried. --html FILE adds a map and pictures.\n"
     "It judges truecolor and 256 colours, in the default palette and in each colour-blind one as\n"
     "its own eye sees it. --color, --palette and --vision choose others, and may be repeated.\n"
     "The exit status is 0, 1 if a level failed, or 2 for bad usage, bad input or a failed "
     "write.\n"},
    {"merge", hx_command_merge, HX_GROUP_RESULTS | HX_GROUP_GENERAL,
     "Usage: hexrender merge REPORT... [options]\n\n"
     "Joins the --json reports of every shard of a run into the reports of the whole.\n"
     "The exit status is the whole run's, or 2 if a shard is missing or does not belong.\n"},
    {"serve", hx_command_serve, HX_GROUP_SERVE | HX_GROUP_GENERAL,
     "Usage: hexrender serve [--root DIR] [--port N] [options]\n\n"
     "Serves a folder's scenes over HTTP, and prints the address of the workbench.\n"
     "GET /render/PATH?format=ansi|text|png|hash|report|narrate takes the options of hexrender\n"
     "SCENE as parameters. There are also POST /render, /audit/PATH, /scenes, /health and "
     "/metrics.\n"},
    {"info", hx_command_info, HX_GROUP_IMPORT | HX_GROUP_FORMAT | HX_GROUP_GENERAL,
     "Usage: hexrender info SCENE [--json]\n\n"
     "Shows a scene's size, things and views, and every guess that an importer made.\n"},
};

/* Leaves `found` alone if the word is an option or a scene. */
static hx_status find_command(const char *word, const command **found, hx_error *err)
{
    const char *names[HX_COUNT(commands) + 1] = {0};
    for (size_t i = 0; i < HX_COUNT(commands); i++) {
        names[i] = commands[i].name;
    }
    const int32_t index = hx_find_word(names, word);
    if (index >= 0) {
        *found = &commands[index];
    } else if (word[0] != '-' && strpbrk(word, "./") == NULL && access(word, F_OK) != 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "no file or command \"%s\"; the nearest command is \"%s\" (see --help)",
                       word, hx_nearest_word(names, word));
    }
    return HX_OK;
}

static hx_status write_about(const command *chosen, bool help, hx_output *output, hx_error *err)
{
    char version[64];
    (void)snprintf(version, sizeof version, "hexrender %s (look revision %d)\n", HX_VERSION,
                   HX_LOOK_REVISION);
    const char *text = help ? chosen->usage : version;
    HX_TRY(hx_output_write(output, text, strlen(text), err));
    if (help) {
        HX_TRY(hx_options_write_help(chosen->option_groups, hx_output_sink(output), err));
    }
    return hx_output_commit(output, err);
}

static hx_status print_about(const command *chosen, bool help, hx_error *err)
{
    hx_output *output = NULL;
    HX_TRY(hx_output_open("-", &output, err));
    const hx_status status = write_about(chosen, help, output, err);
    hx_output_destroy(output);
    return status;
}

static hx_status parse(int argc, char **argv, const command **chosen, hx_options *options,
                       hx_error *err)
{
    const command *named = NULL;
    if (argc > 1 && strcmp(argv[1], "help") == 0 && access(argv[1], F_OK) != 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "for help, use hexrender --help, or hexrender COMMAND --help");
    }
    if (argc > 1) {
        HX_TRY(find_command(argv[1], &named, err));
    }
    *chosen = named != NULL ? named : &commands[0];
    const int skipped = named != NULL ? 1 : 0;
    return hx_options_parse(options, (*chosen)->option_groups, argc - skipped, argv + skipped, err);
}

static hx_exit run(int argc, char **argv, hx_options *options)
{
    hx_error err;
    const command *chosen = NULL;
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

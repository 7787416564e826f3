/* The table of subcommands. */
#include "cmd/commands/commands.h"

const hx_command hx_commands[HX_COMMAND_COUNT] = {
    {"render", "SCENE...", "draw scenes as 3D terminal art", NULL, hx_command_render,
     HX_GROUP_OUTPUT | HX_GROUP_BUDGET | HX_GROUP_PICTURE | HX_GROUP_DISPLAY | HX_GROUP_CAMERA |
         HX_GROUP_DOORS | HX_GROUP_STREAM | HX_GROUP_TIME | HX_GROUP_SPEED | HX_GROUP_FOLDERS |
         HX_GROUP_SPEECH | HX_GROUP_IMPORT | HX_GROUP_MEMORY | HX_GROUP_GENERAL,
     "Usage: hexrender SCENE... [options]     draw scenes as 3D terminal art\n"
     "       hexrender --stream [SCENE]       draw a game's messages as they come\n",
     "SCENE is a .snap, .snapb, .vox or .wad file, a Tiled map, a text grid, a folder of them,\n"
     "or - for standard input.\n"
     "The exit status is 0, or 2 for bad usage, bad input or a failed write.\n"},
    {"play", "SCENE", "walk around in a scene", NULL, hx_command_play,
     HX_GROUP_PICTURE | HX_GROUP_DISPLAY | HX_GROUP_CAMERA | HX_GROUP_PLAY | HX_GROUP_IMPORT |
         HX_GROUP_MEMORY | HX_GROUP_SPEECH | HX_GROUP_SPEED | HX_GROUP_GENERAL,
     "Usage: hexrender play SCENE [options]\n",
     "Walks around a scene in the terminal, and reloads it whenever it is saved.\n"
     "Press ? for the keys, and q to quit. With --screenreader, type help.\n"},
    {"convert", "IN OUT", "write a scene as .snap or .snapb", NULL, hx_command_convert,
     HX_GROUP_CONVERT | HX_GROUP_IMPORT | HX_GROUP_MEMORY | HX_GROUP_GENERAL,
     "Usage: hexrender convert IN OUT [options]\n",
     "Writes any scene as a .snap (text) or a .snapb (binary) that draws the same.\n"
     "Either may be -, for standard input or output.\n"},
    {"generate", "--seed N", "make up a dungeon, as a .snap", NULL, hx_command_generate,
     HX_GROUP_GENERATE | HX_GROUP_GENERAL, "Usage: hexrender generate --seed N [OUT] [options]\n",
     "Writes a furnished dungeon that can be won, as a .snap, to OUT or standard output.\n"
     "The same seed and size always give the same one.\n"},
    {"diff", "A B", "say how two frames or pictures differ", NULL, hx_command_diff,
     HX_GROUP_DIFF | HX_GROUP_FORMAT | HX_GROUP_GENERAL, "Usage: hexrender diff A B [options]\n",
     "Compares two frames (.ans) or two PNG files exactly, and says what differs and where.\n"
     "The exit status is 0 if they match, 1 if they differ, and 2 for trouble.\n"},
    {"golden", "VERB [SUITE]", "check, update or review golden frames", hx_golden_verb_names,
     hx_command_golden,
     HX_GROUP_CASES | HX_GROUP_RESULTS | HX_GROUP_PICTURES_OUT | HX_GROUP_SPEED | HX_GROUP_GENERAL,
     "Usage: hexrender golden check [SUITE] [options]    compare each case with its golden\n"
     "       hexrender golden update [SUITE] [options]   write what changed; remove what is stale\n"
     "       hexrender golden review [SUITE] [options]   accept or reject each difference\n",
     "SUITE is a file or its folder; golden/suite.yaml by default. Reports are for check alone.\n"
     "The exit status is 0, 1 if a case failed, or 2 for bad usage, bad input or a failed "
     "write.\n"},
    {"audit", "SCENE...", "find where a player would miss something", NULL, hx_command_audit,
     HX_GROUP_PICTURE | HX_GROUP_AUDIT | HX_GROUP_IMPORT | HX_GROUP_MEMORY | HX_GROUP_CASES |
         HX_GROUP_RESULTS | HX_GROUP_FOLDERS | HX_GROUP_SPEED | HX_GROUP_GENERAL,
     "Usage: hexrender audit SCENE|DIR... [options]\n",
     "Looks into every room from each entrance, says where a player would miss a threat, an exit\n"
     "or loot, and gives a fix that it has tried. --html FILE adds a map and pictures.\n"
     "It judges truecolor and 256 colours, in the default palette and in each colour-blind one as\n"
     "its own eye sees it. --color, --palette and --vision choose others, and may be repeated.\n"
     "The exit status is 0, 1 if a level failed, or 2 for bad usage, bad input or a failed "
     "write.\n"},
    {"merge", "REPORT...", "join the JSON reports of shards", NULL, hx_command_merge,
     HX_GROUP_RESULTS | HX_GROUP_GENERAL, "Usage: hexrender merge REPORT... [options]\n",
     "Joins the --json reports of every shard of a run into the reports of the whole.\n"
     "The exit status is the whole run's, or 2 if a shard is missing or does not belong.\n"},
    {"serve", "[--root DIR]", "an HTTP service, and a workbench for the browser", NULL,
     hx_command_serve, HX_GROUP_SERVE | HX_GROUP_MEMORY | HX_GROUP_GENERAL,
     "Usage: hexrender serve [--root DIR] [--port N] [options]\n",
     "Serves a folder's scenes over HTTP, and prints the address of the workbench.\n"
     "GET /render/PATH?format=ansi|text|png|hash|report|narrate takes the options of hexrender\n"
     "SCENE as parameters. There are also POST /render, /audit/PATH, /scenes, /health and "
     "/metrics.\n"},
    {"info", "SCENE [--json]", "show what was read from a scene", NULL, hx_command_info,
     HX_GROUP_IMPORT | HX_GROUP_MEMORY | HX_GROUP_FORMAT | HX_GROUP_GENERAL,
     "Usage: hexrender info SCENE [--json]\n",
     "Shows a scene's size, things and views, and every guess that an importer made.\n"},
};

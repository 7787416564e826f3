/* The options' part of --help. */
#include "cmd/options/values.h"

#include "render/base/error.h"

#include <stdio.h>
#include <string.h>

enum { USAGE_WIDTH = 34 };

const hx_option_heading hx_option_headings[] = {
    {HX_GROUP_OUTPUT, "Outputs (any combination; one at most on standard output):\n"
                      "  In FILE, {name} is the scene's name; in a PNG's, {frame} makes a file a "
                      "frame."},
    {HX_GROUP_SPEECH, "Narration (defaults come first):"},
    {HX_GROUP_IMPORT, "Importing (these override a .snap's own):"},
    {HX_GROUP_PICTURE, "Picture (defaults come first; a terminal alone gets what it can show):"},
    {HX_GROUP_DISPLAY, "Display and tracer (defaults come first):"},
    {HX_GROUP_CAMERA, "Camera (by default, the scene's player):"},
    {HX_GROUP_DOORS, "Doors:"},
    {HX_GROUP_BUDGET, "A small machine's caps on the portal tracer:"},
    {HX_GROUP_TIME, "Time:"},
    {HX_GROUP_STREAM, "From a game (a SCENE, if named, is its first snapshot):"},
    {HX_GROUP_PLAY, "Playing:"},
    {HX_GROUP_SPEED, "Speed (never changes the output):"},
    {HX_GROUP_MEMORY, "Memory (a world that needs more is loaded as the view needs it):"},
    {HX_GROUP_FOLDERS, "Folders:"},
    {HX_GROUP_CONVERT, "Converting:"},
    {HX_GROUP_DIFF, "Comparing:"},
    {HX_GROUP_GENERATE, "Dungeon:"},
    {HX_GROUP_SERVE, "Serving:"},
    {HX_GROUP_AUDIT, "Auditing:"},
    {HX_GROUP_CASES, "Choosing what is judged:"},
    {HX_GROUP_RESULTS, "Reports (any combination):"},
    {HX_GROUP_PICTURES_OUT, "Pictures of failures:"},
    {HX_GROUP_FORMAT, "Format:"},
    {HX_GROUP_GENERAL, "General:"},
    {0},
};

static hx_status write_option(const hx_option *option, hx_sink sink, hx_error *err)
{
    char usage[128];
    (void)snprintf(usage, sizeof usage, option->value_is_optional ? "%s[=%s]" : "%s %s",
                   option->name, hx_option_values(option).text);
    char line[256];
    if (strlen(usage) > USAGE_WIDTH) {
        (void)snprintf(line, sizeof line, "  --%s\n    %*s  %s\n", usage, USAGE_WIDTH, "",
                       option->help);
    } else {
        (void)snprintf(line, sizeof line, "  --%-*s  %s\n", USAGE_WIDTH, usage, option->help);
    }
    return sink.write(sink.context, line, strlen(line), err);
}

static hx_status write_group(unsigned group, const char *heading, hx_sink sink, hx_error *err)
{
    char line[256];
    (void)snprintf(line, sizeof line, "\n%s\n", heading);
    HX_TRY(sink.write(sink.context, line, strlen(line), err));
    for (size_t id = 0; id < HX_OPTION_COUNT; id++) {
        if ((hx_option_table[id].group & group) != 0) {
            HX_TRY(write_option(&hx_option_table[id], sink, err));
        }
    }
    return HX_OK;
}

hx_status hx_options_write_help(unsigned groups, hx_sink sink, hx_error *err)
{
    for (const hx_option_heading *heading = hx_option_headings; heading->text != NULL; heading++) {
        if ((heading->group & groups) != 0) {
            HX_TRY(write_group(heading->group, heading->text, sink, err));
        }
    }
    return HX_OK;
}

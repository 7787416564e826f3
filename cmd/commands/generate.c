#include "cmd/commands/commands.h"

#include "cmd/load/claims.h"
#include "formats/read.h"
#include "render/level.h"

static hx_status open_output(const hx_options *options, hx_output **output, hx_error *err)
{
    if (options->operands.count > 1) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "generate writes one file, not %zu; see hexrender generate --help",
                       options->operands.count);
    }
    const char *name = options->operands.count > 0 ? options->operands.items[0].text : "-";
    hx_place place;
    HX_TRY(hx_place_for_scene(name, options->given[HX_OPTION_FORCE], &place, err));
    if (!hx_place_is_stream(&place) && !hx_is_snap_name(name)) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "%s: end the name in .snap; hexrender convert makes other formats", name);
    }
    return hx_output_open(name, output, err);
}

static hx_status generate(const hx_options *options, hx_dungeon *dungeon, hx_output **output,
                          hx_error *err)
{
    if (!options->given[HX_OPTION_SEED]) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "say which dungeon, as in: hexrender generate --seed 1");
    }
    HX_TRY(open_output(options, output, err));
    const int32_t rooms = options->given[HX_OPTION_ROOMS] ? options->rooms : HX_USUAL_ROOMS;
    HX_TRY(hx_generate(NULL, options->seed, rooms, dungeon, err));
    HX_TRY(hx_output_write(*output, dungeon->text, dungeon->size, err));
    return hx_output_commit(*output, err);
}

hx_exit hx_command_generate(hx_options *options)
{
    hx_error err;
    hx_dungeon dungeon = {0};
    hx_output *output = NULL;
    const hx_status status = generate(options, &dungeon, &output, &err);
    hx_output_destroy(output);
    hx_dungeon_release(&dungeon);
    return hx_conclude(status, &err);
}

#include "cmd/commands/commands.h"

#include "cmd/load/load.h"
#include "cmd/os/input.h"
#include "cmd/os/output.h"
#include "formats/report.h"

static hx_status describe(const hx_options *options, const hx_scene *scene,
                          const hx_map_names *maps, hx_output *output, hx_error *err)
{
    const char *label = hx_input_label(options->operands.items[0].text);
    const hx_sink sink = hx_output_sink(output);
    HX_TRY(options->given[HX_OPTION_JSON] ? hx_write_info_json(sink, label, scene, maps, err)
                                          : hx_write_info_text(sink, label, scene, maps, err));
    return hx_output_commit(output, err);
}

hx_exit hx_command_info(hx_options *options)
{
    if (options->operands.count != 1) {
        hx_say("info takes one scene, not %zu; see hexrender info --help", options->operands.count);
        return HX_EXIT_ERROR;
    }
    hx_error err;
    hx_claims claims = {0};
    hx_map_names maps = {0};
    hx_scene *scene = NULL;
    hx_output *output = NULL;
    hx_status status = hx_load_maps(options->operands.items[0].text, &options->import, &claims,
                                    &maps, &scene, &err);
    if (status == HX_OK) {
        status = hx_claim_and_open(&claims, "-", "info", &output, &err);
    }
    if (status == HX_OK) {
        status = describe(options, scene, &maps, output, &err);
    }
    hx_output_destroy(output);
    hx_scene_destroy(scene);
    hx_map_names_release(&maps);
    hx_claims_release(&claims);
    return hx_conclude(status, &err);
}

#include "cmd/job/display.h"

#include "render/base/error.h"

hx_status hx_display_check_style(const hx_options *options, hx_error *err)
{
    const hx_display display = options->renderer.display;
    if (options->renderer.amortise && display != HX_DISPLAY_1BIT) {
        return hx_fail(err, HX_ERROR_USAGE, "--amortise needs --display 1bit");
    }
    const bool has_palette = options->style.palette != HX_PALETTE_DEFAULT;
    if (display != HX_DISPLAY_TERMINAL &&
        (has_palette || options->style.vision != HX_VISION_NORMAL)) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "--%s does not go with --display %s, whose colours are fixed",
                       has_palette ? "palette" : "vision", hx_display_names[display]);
    }
    return HX_OK;
}

bool hx_display_wants_cells(const hx_options *options)
{
    bool has_outputs = false;
    for (size_t id = 0; id < HX_OUTPUT_COUNT; id++) {
        has_outputs |= options->outputs[id] != NULL;
    }
    return options->renderer.display == HX_DISPLAY_TERMINAL || !has_outputs ||
           options->outputs[HX_OPTION_ANSI] != NULL || options->outputs[HX_OPTION_CAST] != NULL;
}

hx_status hx_display_check(const hx_options *options, hx_error *err)
{
    static const hx_option_id of_cells[] = {HX_OPTION_SIZE, HX_OPTION_COLOR, HX_OPTION_GLYPHS};
    HX_TRY(hx_display_check_style(options, err));
    const hx_bitmap screen = hx_display_bitmap(options->renderer.display);
    const char *name = hx_display_names[screen.display];
    if (screen.display != HX_DISPLAY_TERMINAL && options->outputs[HX_OPTION_TEXT] != NULL) {
        return hx_fail(
            err, HX_ERROR_USAGE,
            "--display %s has pixels, and no glyphs for --text; use --png, or --ansi for a preview",
            name);
    }
    for (size_t i = 0; i < HX_COUNT(of_cells) && !hx_display_wants_cells(options); i++) {
        if (options->given[of_cells[i]]) {
            return hx_fail(err, HX_ERROR_USAGE,
                           "--display %s is always %dx%d in %d colours; --%s changes only its "
                           "preview, --ansi or --cast",
                           name, screen.width, screen.height, screen.color_count,
                           hx_option_table[of_cells[i]].name);
        }
    }
    return HX_OK;
}

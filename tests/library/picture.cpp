// A C++ user of the installed library: writes the PNG of a scene's file to standard output.
#include <hexrender.h>

int main(int, char **arguments)
{
    const hx_renderer_config config = hx_renderer_defaults();
    const hx_shot shot = hx_shot_defaults();
    const hx_style style = hx_style_defaults();
    hx_scene *scene = nullptr;
    hx_renderer *renderer = nullptr;
    hx_frame *frame = nullptr;
    hx_error err;
    if (hx_scene_load(arguments[1], nullptr, &scene, &err) ||
        hx_renderer_create(&config, &renderer, &err) ||
        hx_frame_create(nullptr, config.columns, config.rows, &frame, &err) ||
        hx_renderer_draw(renderer, scene, &shot, &style, frame, &err) ||
        hx_png_write_once(frame, hx_stdio_sink(stdout), &err)) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
}

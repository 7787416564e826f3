#include "cmd/service/pages.h"

#include <string.h>

#define SCRIPT_TYPE "text/javascript; charset=utf-8"

extern const unsigned char hx_workbench_html[], hx_workbench_css[], hx_workbench_js[],
    hx_service_js[], hx_view_js[], hx_dom_js[], hx_picture_js[], hx_walking_js[], hx_inspector_js[],
    hx_findings_js[], hx_shelf_js[], hx_controls_js[], hx_icon_svg[];

struct hx_page {
    const char *path, *type;
    const unsigned char *text; /* NULL is made from the table of options */
};

static const hx_page pages[] = {
    {"/", "text/html; charset=utf-8", hx_workbench_html},
    {"/workbench.css", "text/css; charset=utf-8", hx_workbench_css},
    {"/icon.svg", "image/svg+xml", hx_icon_svg},
    {"/workbench.js", SCRIPT_TYPE, hx_workbench_js},
    {"/service.js", SCRIPT_TYPE, hx_service_js},
    {"/view.js", SCRIPT_TYPE, hx_view_js},
    {"/dom.js", SCRIPT_TYPE, hx_dom_js},
    {"/picture.js", SCRIPT_TYPE, hx_picture_js},
    {"/walking.js", SCRIPT_TYPE, hx_walking_js},
    {"/inspector.js", SCRIPT_TYPE, hx_inspector_js},
    {"/findings.js", SCRIPT_TYPE, hx_findings_js},
    {"/shelf.js", SCRIPT_TYPE, hx_shelf_js},
    {"/controls.js", SCRIPT_TYPE, hx_controls_js},
    {"/options", HX_JSON_TYPE, NULL},
};

const hx_page *hx_page_at(const char *path)
{
    for (size_t i = 0; i < HX_COUNT(pages); i++) {
        if (strcmp(path, pages[i].path) == 0) {
            return &pages[i];
        }
    }
    return NULL;
}

static json_t *describe_option(hx_option_id id)
{
    const hx_option *option = &hx_option_table[id];
    json_t *words = option->words != NULL ? json_array() : NULL;
    for (size_t i = 0; words != NULL && option->words[i] != NULL; i++) {
        (void)json_array_append_new(words, json_string(option->words[i]));
    }
    return json_pack("{s:s?, s:o?, s:b, s:s}", "value", option->value_name, "choices", words,
                     "is_file", hx_option_http_uses[id] == HX_HTTP_INPUT_FILE, "help",
                     option->help);
}

static json_t *describe_screens(void)
{
    json_t *screens = json_object();
    for (hx_display display = HX_DISPLAY_1BIT; hx_display_names[display] != NULL; display++) {
        const hx_bitmap screen = hx_display_bitmap(display);
        (void)json_object_set_new(screens, hx_display_names[display],
                                  json_pack("[i,i]", screen.width, screen.height));
    }
    return screens;
}

static json_t *describe_options(const hx_service_options *limits)
{
    json_t *options = json_object();
    for (hx_option_id id = 0; id < HX_OPTION_COUNT; id++) {
        const hx_option *option = &hx_option_table[id];
        if (hx_option_http_uses[id] != HX_HTTP_REFUSED &&
            json_object_get(options, option->name) == NULL) {
            (void)json_object_set_new(options, option->name, describe_option(id));
        }
    }
    return json_pack("{s:o, s:o, s:I, s:I}", "options", options, "screens", describe_screens(),
                     "max_cells", (json_int_t)limits->cells, "max_frames",
                     (json_int_t)limits->frames);
}

hx_status hx_page_write(const hx_page *page, hx_call *call, hx_error *err)
{
    call->type = page->type;
    return page->text != NULL
               ? hx_buffer_append(&call->reply, page->text, strlen((const char *)page->text), err)
               : hx_call_give_json(call, describe_options(call->limits), err);
}

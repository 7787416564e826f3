/* XML to the tree, by expat. */
#include <expat.h>
#include <string.h>

#include "formats/buffer.h"
#include "formats/io/glance.h"
#include "formats/io/tree_builder.h"
#include "render/base/error.h"

typedef struct converter {
    XML_Parser parser;
    hx_tree_builder *builder;
    hx_buffer text; /* since the last tag */
    hx_status status;
} converter;

static hx_place place_of(const converter *xml)
{
    return (hx_place){(int32_t)XML_GetCurrentLineNumber(xml->parser),
                      (int32_t)XML_GetCurrentColumnNumber(xml->parser) + 1};
}

static hx_source source_of(const converter *xml)
{
    const hx_place place = place_of(xml);
    return (hx_source){xml->builder->tree->path, place.line, place.column, NULL};
}

/* A stopped parser may still call a handler or two, so the first failure is kept. */
static void settle(converter *xml, hx_status status)
{
    if (status != HX_OK && xml->status == HX_OK) {
        xml->status = status;
        (void)XML_StopParser(xml->parser, XML_FALSE);
    }
}

static hx_status add_element(converter *xml, const char *name, const char **attributes)
{
    hx_arena *arena = &xml->builder->tree->arena;
    hx_node node = {.kind = HX_NODE_MAP,
                    .text = "",
                    .key = hx_arena_copy(arena, name, strlen(name)),
                    .start = place_of(xml)};
    HX_TRY(node.key != NULL ? hx_builder_open(xml->builder, &node)
                            : hx_fail_memory(xml->builder->err));
    node.kind = HX_NODE_SCALAR;
    for (; attributes[0] != NULL; attributes += 2) {
        node.key = hx_arena_copy(arena, attributes[0], strlen(attributes[0]));
        node.text = hx_arena_copy(arena, attributes[1], strlen(attributes[1]));
        HX_TRY(node.key != NULL && node.text != NULL ? hx_builder_add(xml->builder, &node)
                                                     : hx_fail_memory(xml->builder->err));
    }
    return HX_OK;
}

static void open_element(void *context, const char *name, const char **attributes)
{
    converter *xml = context;
    xml->text.size = 0;
    settle(xml, add_element(xml, name, attributes));
}

static void close_element(void *context, const char *name)
{
    (void)name;
    converter *xml = context;
    if (xml->status != HX_OK) {
        return;
    }
    if (xml->text.size > 0) {
        const char *text =
            hx_arena_copy(&xml->builder->tree->arena, (const char *)xml->text.data, xml->text.size);
        xml->builder->open->text = text != NULL ? text : "";
        settle(xml, text != NULL ? HX_OK : hx_fail_memory(xml->builder->err));
    }
    xml->text.size = 0;
    hx_builder_close(xml->builder);
}

static void add_text(void *context, const char *text, int size)
{
    converter *xml = context;
    settle(xml, hx_buffer_append(&xml->text, text, (size_t)size, xml->builder->err));
}

/* Entities and default attributes could make a small file a vast one. */
static void check_doctype(void *context, const char *name, const char *system, const char *public,
                          int has_declarations)
{
    (void)name, (void)system, (void)public;
    converter *xml = context;
    if (has_declarations) {
        settle(xml, hx_fail_at(xml->builder->err, HX_ERROR_UNSUPPORTED, source_of(xml),
                               "a DOCTYPE that declares entities or attributes is not read"));
    }
}

hx_status hx_parse_xml(hx_bytes bytes, hx_tree_builder *builder)
{
    converter xml = {.parser = XML_ParserCreate(NULL), .builder = builder};
    if (xml.parser == NULL) {
        return hx_fail_memory(builder->err);
    }
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, open_element, close_element);
    XML_SetCharacterDataHandler(xml.parser, add_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, check_doctype);
    if (XML_Parse(xml.parser, (const char *)bytes.data, (int)bytes.size, XML_TRUE) !=
            XML_STATUS_OK &&
        xml.status == HX_OK) {
        const enum XML_Error code = XML_GetErrorCode(xml.parser);
        const bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
        const char *fault =
            hx_first_mark(bytes) == '<' ? "bad XML" : "neither XML nor JSON that starts with {";
        xml.status = code == XML_ERROR_NO_MEMORY
                         ? hx_fail_memory(builder->err)
                         : hx_fail_at(builder->err, HX_ERROR_SYNTAX, source_of(&xml), "%s: %s",
                                      cut ? "the file is cut short" : fault, XML_ErrorString(code));
    }
    XML_ParserFree(xml.parser);
    hx_buffer_release(&xml.text);
    return xml.status;
}

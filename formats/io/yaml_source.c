#include "formats/io/yaml_source.h"

#include <string.h>

#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/utf8.h"

/* libyaml compares each %TAG directive with all those before it. */
enum { MAX_TAG_DIRECTIVES = 100, BYTE_ORDER_MARK = 0xFEFF };

/* The character at `*at`, which moves past it. `text` has spare zeros at its end. */
static uint32_t next_character(const char *text, size_t *at, yaml_encoding_t encoding)
{
    uint32_t character = 0;
    if (encoding == YAML_UTF8_ENCODING) {
        const size_t length = hx_utf8_decode(text + *at, &character);
        *at += length > 0 ? length : 1;
        return character;
    }
    const size_t high = encoding == YAML_UTF16LE_ENCODING;
    character = (uint32_t)(uint8_t)text[*at + high] << 8 | (uint8_t)text[*at + 1 - high];
    *at += (character & 0xFC00) == 0xD800 ? 4 : 2;
    return character;
}

static bool ends_line(uint32_t character)
{
    return character == '\n' || character == '\r' || character == 0x85 || character == 0x2028 ||
           character == 0x2029;
}

static char narrowed(uint32_t character)
{
    if (ends_line(character)) {
        return '\0';
    }
    return (char)(character < 0x80 || character == (uint8_t)HX_LINE_NO_BREAK_SPACE ? character
                                                                                   : '?');
}

static hx_status check_directives(const hx_tree *tree, hx_error *err)
{
    size_t count = 0;
    for (size_t i = 0; i < tree->lines.count; i++) {
        count += strncmp(tree->lines.items[i], "%TAG", 4) == 0;
    }
    if (count > MAX_TAG_DIRECTIVES) {
        return hx_fail_at(err, HX_ERROR_LIMIT, (hx_source){.file = tree->path},
                          "the file has more than %d %%TAG directives", MAX_TAG_DIRECTIVES);
    }
    return HX_OK;
}

hx_status hx_yaml_keep_lines(hx_tree *tree, hx_bytes bytes, yaml_encoding_t encoding, hx_error *err)
{
    char *text = hx_arena_copy(&tree->arena, (const char *)bytes.data, bytes.size);
    if (text == NULL || !HX_PUSH(NULL, tree->lines, text)) {
        return hx_fail_memory(err);
    }
    /* Narrowed in place: no character is shorter than the one byte that stands for it. */
    char *out = text;
    uint32_t previous = 0;
    for (size_t at = 0; at < bytes.size;) {
        const bool first = at == 0;
        const uint32_t character = next_character(text, &at, encoding);
        const bool skipped =
            (first && character == BYTE_ORDER_MARK) || (previous == '\r' && character == '\n');
        previous = character;
        if (skipped) {
            continue;
        }
        /* The tally knows only the line ends of ASCII. */
        if (tree->lines.count > HX_TREE_MAX_NODES) {
            return hx_tree_refuse_size(tree->path, err);
        }
        *out++ = narrowed(character);
        if (ends_line(character) && !HX_PUSH(NULL, tree->lines, out)) {
            return hx_fail_memory(err);
        }
    }
    *out = '\0';
    tree->lines_end = out;
    return check_directives(tree, err);
}

static hx_status explain_bytes(const hx_tree *tree, hx_bytes bytes, const yaml_parser_t *parser,
                               hx_error *err)
{
    hx_source source = {.file = tree->path};
    if (parser->encoding == YAML_UTF8_ENCODING && memchr(bytes.data, 0, bytes.size) != NULL) {
        return hx_fail_at(err, HX_ERROR_UNSUPPORTED, source,
                          "this is not YAML, JSON or a binary format that hexrender reads; if it "
                          "is text, save it as UTF-8");
    }
    source.line = 1;
    for (size_t i = 0; i < parser->problem_offset && i < bytes.size; i++) {
        source.line += bytes.data[i] == '\n';
    }
    return hx_fail_at(err, HX_ERROR_SYNTAX, source, "%s; save the file as plain UTF-8 text",
                      parser->problem);
}

/* A # that was meant as a value or a key starts a comment, which swallows the closing bracket. */
static const char *swallowing_comment_remedy(const char *line)
{
    line += strspn(line, " ");
    for (const char *hash = strchr(line, '#'); hash != NULL; hash = strchr(hash + 1, '#')) {
        if (hash > line && strchr(" {", hash[-1]) == NULL) {
            continue;
        }
        if (hash == line || strpbrk(hash, "}]") == NULL) {
            break;
        }
        if (strspn(hash + 1, "0123456789abcdefABCDEF") >= 3) {
            return "# starts a comment; put the colour in quotes, as in \"#d9935f\"";
        }
        return hash[1] != ' ' ? "# starts a comment; put it in quotes, as in \"#\"" : NULL;
    }
    return NULL;
}

static const char *remedy_for(const hx_tree *tree, hx_source source, const hx_node *previous)
{
    const char *line = hx_tree_line(tree, source.line);
    if (memchr(line, '\t', strspn(line, " \t")) != NULL) {
        return "; indent with spaces, not tabs";
    }
    if (strncmp(line, "```", 3) == 0) {
        return "; remove the Markdown fence around the file";
    }
    if (strncmp(hx_tree_line(tree, 1), "//", 2) == 0) {
        return "; // starts no comment in YAML or JSON, so remove the first line";
    }
    for (int32_t above = previous->start.line; above <= source.line; above++) {
        if (strchr(hx_tree_line(tree, above), HX_LINE_NO_BREAK_SPACE) != NULL) {
            return "; replace the no-break spaces (U+00A0) in or above this line with ordinary "
                   "ones";
        }
    }
    if (previous->style == HX_STYLE_LITERAL) {
        return "; if a row is indented less than the first row, state the indentation, as in "
               "`map: |2`";
    }
    return "; check the indentation, and put quotes around text that starts with a symbol";
}

hx_status hx_yaml_explain(const hx_tree *tree, hx_bytes bytes, const yaml_parser_t *parser,
                          const hx_node *previous, hx_error *err)
{
    if (parser->error == YAML_MEMORY_ERROR) {
        return hx_fail_memory(err);
    }
    if (parser->error == YAML_READER_ERROR) {
        return explain_bytes(tree, bytes, parser, err);
    }
    const hx_source source = {tree->path, (int32_t)parser->problem_mark.line + 1,
                              (int32_t)parser->problem_mark.column + 1, NULL};
    const int32_t opened =
        parser->context != NULL ? (int32_t)parser->context_mark.line + 1 : source.line;
    const bool in_brackets = parser->flow_level > 0;
    for (int32_t line = hx_min(opened, previous->end.line); in_brackets && line <= source.line;
         line++) {
        const char *remedy = swallowing_comment_remedy(hx_tree_line(tree, line));
        if (remedy != NULL) {
            return hx_fail_at(err, HX_ERROR_SYNTAX, ((hx_source){tree->path, line, 0, NULL}), "%s",
                              remedy);
        }
    }
    if (strstr(parser->problem, "end of stream") != NULL ||
        (in_brackets && parser->eof && parser->unread <= 1)) {
        return hx_fail_at(err, HX_ERROR_SYNTAX, ((hx_source){tree->path, opened, 0, NULL}),
                          "a bracket or a quote is never closed; is the file cut short?");
    }
    if (in_brackets && opened < source.line) {
        return hx_fail_at(err, HX_ERROR_SYNTAX, source, "%s; is the bracket on line %d closed?",
                          parser->problem, opened);
    }
    return hx_fail_at(err, HX_ERROR_SYNTAX, source, "%s%s", parser->problem,
                      remedy_for(tree, source, previous));
}

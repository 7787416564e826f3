#include "formats/snap/rows.h"

#include <string.h>

static const char BLANKS[] = " \t\r\n";

static hx_status make_room(hx_reader *reader, const hx_node *node, hx_rows *rows, size_t count)
{
    if (count > HX_MAX_WORLD_SIDE) {
        return hx_fail_at(reader->err, HX_ERROR_LIMIT, rows->source, "\"%s\" has more than %d rows",
                          hx_label(node), HX_MAX_WORLD_SIDE);
    }
    rows->items = hx_arena_allocate(&reader->tree->arena, count, sizeof *rows->items);
    return rows->items != NULL ? HX_OK : hx_fail_memory(reader->err);
}

static int32_t indent_of(const char *line)
{
    return (int32_t)strspn(line, " ");
}

static bool is_blank(const char *line)
{
    return line[strspn(line, BLANKS)] == '\0';
}

/* Whether a comment is made only of what the rows above it are made of. */
static bool looks_like_a_row(const char *comment, const char *rows)
{
    bool used[UINT8_MAX + 1] = {['#'] = true, ['.'] = true, [' '] = true};
    for (; *rows != '\0'; rows++) {
        used[(uint8_t)*rows < 0x80 ? (uint8_t)*rows : '?'] = true;
    }
    const char *rest = comment + 1;
    while (*rest != '\0' && used[(uint8_t)*rest]) {
        rest++;
    }
    return *rest == '\0' && !is_blank(comment + 1);
}

/* A block ends at the first line that is indented less than its first row. If that line starts with
 * a wall, YAML takes it, and the rows after it, for comments. */
static hx_status check_block_end(hx_reader *reader, const hx_node *block)
{
    const char *line = hx_tree_line(reader->tree, block->end.line);
    const int32_t indent = indent_of(line);
    if (line[indent] != '#' || block->end.column > 1) {
        return HX_OK;
    }
    const bool under_the_key = indent >= block->key_start.column;
    const bool adjoins = !is_blank(hx_tree_line(reader->tree, block->end.line - 1));
    if (!under_the_key && !(adjoins && looks_like_a_row(line + indent, block->text))) {
        return HX_OK;
    }
    const hx_source source = {reader->tree->path, block->end.line, indent + 1, NULL};
    return hx_fail_at(reader->err, HX_ERROR_INVALID, source,
                      "YAML reads this row as a comment, because it is indented less than the "
                      "first; write `%s: |2` and indent every row at least two spaces more than "
                      "the key. If it is a comment, line it up with the key after a blank line",
                      hx_label(block));
}

static hx_status check_text_style(hx_reader *reader, const hx_node *node)
{
    const char *key = hx_label(node);
    if (node->style == HX_STYLE_LITERAL) {
        return check_block_end(reader, node);
    }
    if (node->style == HX_STYLE_FOLDED) {
        return hx_reject(reader, node, "`%s: >` joins the rows into one; write `%s: |`", key, key);
    }
    if (node->style == HX_STYLE_PLAIN) {
        return hx_reject(reader, node,
                         "write `%s: |` with the rows under it; without the |, YAML joins rows and "
                         "takes those that start with # for comments",
                         key);
    }
    if (node->end.line > node->start.line && strchr(node->text, '\n') == NULL) {
        return hx_reject(reader, node, "quotes join the rows into one; write `%s: |`", key);
    }
    return HX_OK;
}

static hx_status read_text_rows(hx_reader *reader, const hx_node *node, hx_rows *rows)
{
    HX_TRY(check_text_style(reader, node));
    size_t count = 0, lines = 1;
    for (const char *at = node->text; *at != '\0'; at++) {
        lines += *at == '\n';
        count = *at == '\n' || *at == ' ' || *at == '\r' || *at == '\t' ? count : lines;
    }
    HX_TRY(make_room(reader, node, rows, count));
    for (const char *text = node->text; (size_t)rows->count < count;) {
        hx_place start = {0};
        if (node->style == HX_STYLE_LITERAL) {
            start.line = node->start.line + 1 + rows->count;
            start.column = 1 + indent_of(hx_tree_line(reader->tree, start.line)) - indent_of(text);
        }
        const size_t size = strcspn(text, "\n");
        HX_TRY(hx_rows_add(rows, text, size, start, reader->err));
        text += size + (text[size] != '\0');
    }
    return HX_OK;
}

static hx_status check_listed_row(hx_reader *reader, const hx_node *item)
{
    const char *after = hx_tree_line_from(reader->tree, item->end);
    const bool cut = item->style == HX_STYLE_PLAIN && after[indent_of(after)] == '#';
    if (cut || item->kind != HX_NODE_SCALAR || item->end.line > item->start.line ||
        strchr(item->text, '\n') != NULL) {
        return hx_reject(reader, item,
                         "each row is one line of text; put it in quotes, as in \"#..#\", because "
                         "# starts a comment");
    }
    return HX_OK;
}

static hx_status read_listed_rows(hx_reader *reader, const hx_node *list, hx_rows *rows)
{
    HX_TRY(make_room(reader, list, rows, (size_t)list->count));
    for (const hx_node *item = list->first; item != NULL; item = item->next) {
        HX_TRY(check_listed_row(reader, item));
        hx_place start = item->start;
        start.column += item->style == HX_STYLE_QUOTED;
        HX_TRY(hx_rows_add(rows, item->text, strlen(item->text), start, reader->err));
    }
    return HX_OK;
}

hx_status hx_read_rows(hx_reader *reader, const hx_node *node, hx_rows *rows)
{
    *rows = (hx_rows){.source = hx_tree_source(reader->tree, node)};
    HX_TRY(node->kind == HX_NODE_LIST ? read_listed_rows(reader, node, rows)
                                      : read_text_rows(reader, node, rows));
    if (rows->width == 0) {
        return hx_reject(reader, node, "\"%s\" has no rows; indent them more than the key",
                         hx_label(node));
    }
    return HX_OK;
}

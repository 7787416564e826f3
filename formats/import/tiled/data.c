/* A tile layer's cells, in each encoding. Their number is known first, and nothing unpacks past it.
 */
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "formats/import/tiled/map.h"
#include "formats/io/base64.h"
#include "formats/text.h"

enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
#define BLANKS " \t\r\n"

typedef struct decoder {
    hx_error *err;
    hx_element holder; /* the layer or the chunk, for messages */
    const char *encoding, *compression;
    uint32_t *gids;
    size_t count;
} decoder;

static hx_status check_count(const decoder *work, size_t found)
{
    if (found == work->count) {
        return HX_OK;
    }
    return hx_element_fail(work->err, HX_ERROR_INVALID, work->holder,
                           "the data holds %s tiles than the %zu of its width and height",
                           found < work->count ? "fewer" : "more", work->count);
}

static hx_status reject_gid(const decoder *work, size_t index, const char *text)
{
    const size_t length = strcspn(text, "," BLANKS);
    return hx_element_fail(work->err, HX_ERROR_INVALID, work->holder,
                           "tile %zu of the data is \"%.*s\", not a number from 0 to %u", index + 1,
                           length < 20 ? (int)length : 20, text, UINT32_MAX);
}

static hx_status decode_csv(const decoder *work, const char *text)
{
    size_t found = 0;
    for (text += strspn(text, BLANKS); *text != '\0' && found < work->count; found++) {
        const char *start = text;
        uint64_t gid = 0;
        while (*text >= '0' && *text <= '9' && gid <= UINT32_MAX) {
            gid = gid * 10 + (uint64_t)(*text++ - '0');
        }
        if (text == start || gid > UINT32_MAX || (*text != ',' && strchr(BLANKS, *text) == NULL)) {
            return reject_gid(work, found, start);
        }
        work->gids[found] = (uint32_t)gid;
        for (bool comma = false; (*text > '\0' && *text <= ' ') || (*text == ',' && !comma);) {
            comma |= *text++ == ',';
        }
    }
    return check_count(work, found + (*text != '\0'));
}

static hx_status decode_list(const decoder *work, const hx_node *list)
{
    HX_TRY(check_count(work, (size_t)list->count));
    for (const hx_node *item = list->first; item != NULL; item = item->next) {
        int64_t gid = 0;
        if (!hx_parse_integer(item->text, &gid) || gid < 0 || gid > UINT32_MAX) {
            return reject_gid(work, (size_t)item->index, item->text);
        }
        work->gids[item->index] = (uint32_t)gid;
    }
    return HX_OK;
}

static hx_status decode_elements(const decoder *work, hx_element data)
{
    size_t found = 0;
    hx_element tile = hx_element_first(data, NULL, "tile");
    for (; tile.node != NULL && found < work->count; tile = hx_element_next(tile, "tile")) {
        work->gids[found] = 0; /* Tiled writes an empty cell with no gid */
        HX_TRY(hx_element_gid(tile, "gid", &work->gids[found++], work->err));
    }
    return check_count(work, found + (tile.node != NULL));
}

/* Each gives the size unpacked, or any more than `room` if there is more, and no message. */
static hx_status unpack_deflate(hx_bytes packed, uint8_t *bytes, size_t room, size_t *size)
{
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size};
    stream.next_out = bytes;
    stream.avail_out = (uInt)room + 1;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return HX_ERROR_MEMORY;
    }
    const int result = inflate(&stream, Z_FINISH);
    *size = stream.total_out;
    (void)inflateEnd(&stream);
    return result == Z_MEM_ERROR                    ? HX_ERROR_MEMORY
           : result == Z_STREAM_END || *size > room ? HX_OK
                                                    : HX_ERROR_SYNTAX;
}

static hx_status unpack_zstd(hx_bytes packed, uint8_t *bytes, size_t room, size_t *size)
{
    *size = ZSTD_decompress(bytes, room + 1, packed.data, packed.size);
    const ZSTD_ErrorCode code = ZSTD_getErrorCode(*size);
    return code == ZSTD_error_memory_allocation                                 ? HX_ERROR_MEMORY
           : code == ZSTD_error_no_error || code == ZSTD_error_dstSize_tooSmall ? HX_OK
                                                                                : HX_ERROR_SYNTAX;
}

static hx_status unpack(const decoder *work, hx_bytes packed)
{
    uint8_t *bytes = (uint8_t *)work->gids;
    const size_t room = 4 * work->count;
    size_t size = packed.size;
    hx_status status = HX_OK;
    if (strcmp(work->compression, "zlib") == 0 || strcmp(work->compression, "gzip") == 0) {
        status = unpack_deflate(packed, bytes, room, &size);
    } else if (strcmp(work->compression, "zstd") == 0) {
        status = unpack_zstd(packed, bytes, room, &size);
    } else if (*work->compression != '\0') {
        return hx_element_fail(work->err, HX_ERROR_UNSUPPORTED, work->holder,
                               "the compression \"%.40s\" is not zlib, gzip or zstd",
                               work->compression);
    } else if (size == room) {
        memcpy(bytes, packed.data, size);
    }
    if (status == HX_ERROR_MEMORY) {
        return hx_fail_memory(work->err);
    }
    if (status != HX_OK) {
        return hx_element_fail(work->err, HX_ERROR_SYNTAX, work->holder,
                               "the %s data is damaged or cut short", work->compression);
    }
    HX_TRY(check_count(work, size > room ? work->count + 1 : size / 4));
    for (size_t i = 0; i < work->count; i++, bytes += 4) {
        work->gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                        (uint32_t)bytes[3] << 24;
    }
    return HX_OK;
}

static hx_status decode_base64(const decoder *work, const char *text)
{
    uint8_t *packed = hx_allocate(NULL, strlen(text) / 4 + 1, 3);
    if (packed == NULL) {
        return hx_fail_memory(work->err);
    }
    size_t size = 0;
    const hx_status status =
        hx_base64_decode(text, packed, &size)
            ? unpack(work, (hx_bytes){packed, size})
            : hx_element_fail(work->err, HX_ERROR_SYNTAX, work->holder, "the data is not base64");
    hx_release(NULL, packed);
    return status;
}

static hx_status decode(const decoder *work, hx_element data)
{
    if (data.node == NULL) {
        return hx_element_fail(work->err, HX_ERROR_INVALID, work->holder, "the tiles have no data");
    }
    if (data.node->kind == HX_NODE_LIST) {
        return decode_list(work, data.node);
    }
    if (strcmp(work->encoding, "base64") == 0) {
        return decode_base64(work, data.node->text);
    }
    if (strcmp(work->encoding, "csv") == 0) {
        return decode_csv(work, data.node->text);
    }
    if (*work->encoding == '\0' && hx_element_is_xml(data)) {
        return decode_elements(work, data);
    }
    return hx_element_fail(work->err, HX_ERROR_UNSUPPORTED, work->holder,
                           "the encoding \"%.40s\" is not csv or base64", work->encoding);
}

hx_status hx_tiled_decode_patch(const hx_tile_patch *patch, hx_gids *gids, hx_error *err)
{
    gids->count = (size_t)(patch->area.right - patch->area.left) *
                  (size_t)(patch->area.bottom - patch->area.top);
    /* The spare one shows whether there is too much to unpack. */
    if (!HX_RESERVE(NULL, *gids, gids->count + 1)) {
        return hx_fail_memory(err);
    }
    return decode(&(decoder){err, patch->holder, patch->encoding, patch->compression, gids->items,
                             gids->count},
                  patch->data);
}

static hx_status add_patch(hx_tiled_map *map, hx_tile_patch patch)
{
    int32_t x = 0, y = 0, width = map->width, height = map->height;
    const int32_t farthest = HX_TILED_MAX_OFFSET;
    HX_TRY(hx_element_integer(patch.holder, "x", -farthest, farthest, &x, map->err));
    HX_TRY(hx_element_integer(patch.holder, "y", -farthest, farthest, &y, map->err));
    HX_TRY(hx_element_integer(patch.holder, "width", 0, HX_MAX_WORLD_SIDE, &width, map->err));
    HX_TRY(hx_element_integer(patch.holder, "height", 0, HX_MAX_WORLD_SIDE, &height, map->err));
    patch.area = (hx_tile_area){x, y, x + width, y + height};
    map->cells += (int64_t)width * height;
    if (map->cells > HX_TILED_MAX_CELLS) {
        return hx_element_fail(map->err, HX_ERROR_LIMIT, patch.holder,
                               "the layers hold more than %d cells in all", HX_TILED_MAX_CELLS);
    }
    return HX_PUSH(NULL, map->patches, patch) ? HX_OK : hx_fail_memory(map->err);
}

hx_status hx_tiled_list_patches(hx_tiled_map *map, int32_t layer)
{
    const hx_element element = map->layers.items[layer].element;
    const hx_element data = hx_element_child(element, "data");
    const bool is_xml = hx_element_is_xml(element);
    const hx_element owner = is_xml ? data : element;
    hx_tile_patch patch = {.layer = layer,
                           .holder = element,
                           .data = data,
                           .encoding = hx_element_text(owner, "encoding"),
                           .compression = hx_element_text(owner, "compression")};
    hx_element chunk = hx_element_first(owner, "chunks", "chunk");
    if (chunk.node == NULL && !(map->infinite && (is_xml || data.node == NULL))) {
        return add_patch(map, patch);
    }
    for (; chunk.node != NULL; chunk = hx_element_next(chunk, "chunk")) {
        patch.holder = chunk;
        patch.data = is_xml ? chunk : hx_element_child(chunk, "data");
        HX_TRY(add_patch(map, patch));
    }
    return HX_OK;
}

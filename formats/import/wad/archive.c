#include "formats/import/wad/archive.h"

#include <stdio.h>
#include <string.h>

#include "render/base/spelling.h"

enum { HEADER_BYTES = 12, ENTRY_BYTES = 16 };

hx_wad_name hx_wad_name_of(const void *bytes, size_t size)
{
    hx_wad_name name = {""};
    for (size_t i = 0; i < size && i < HX_WAD_NAME_BYTES; i++) {
        const uint8_t byte = ((const uint8_t *)bytes)[i];
        if (byte == 0) {
            break;
        }
        name.text[i] = (char)(byte >= 'a' && byte <= 'z'   ? byte - 'a' + 'A'
                              : byte >= ' ' && byte <= '~' ? byte
                                                           : '?');
    }
    return name;
}

void hx_lump_locate(hx_error *err, const hx_lump *lump, size_t offset)
{
    char place[64];
    (void)snprintf(place, sizeof place, "%s at byte %zu", lump->name.text,
                   (size_t)(lump->bytes.data - lump->file->bytes.data) + offset);
    hx_error_locate(err, (hx_source){.file = lump->file->path, .key_path = place});
}

static hx_status check_header(hx_bytes bytes, hx_error *err)
{
    if (bytes.size >= 4 &&
        (memcmp(bytes.data, "WAD2", 4) == 0 || memcmp(bytes.data, "WAD3", 4) == 0)) {
        return hx_fail(err, HX_ERROR_UNSUPPORTED,
                       "this is a Quake or Half-Life texture archive, not a Doom WAD");
    }
    if (bytes.size < 4 ||
        (memcmp(bytes.data, "IWAD", 4) != 0 && memcmp(bytes.data, "PWAD", 4) != 0)) {
        return hx_fail(err, HX_ERROR_SYNTAX, "not a Doom WAD, which starts with IWAD or PWAD");
    }
    return bytes.size >= HEADER_BYTES
               ? HX_OK
               : hx_fail(err, HX_ERROR_SYNTAX, "the file ends at byte %zu, in its header",
                         bytes.size);
}

static hx_status read_directory(hx_archive *archive, const hx_file *file, hx_error *err)
{
    const hx_bytes bytes = file->bytes;
    HX_TRY(check_header(bytes, err));
    const size_t count = hx_wad_u32(bytes.data + 4), start = hx_wad_u32(bytes.data + 8);
    if (!hx_wad_holds(bytes, start, count, ENTRY_BYTES)) {
        return hx_fail(err, HX_ERROR_SYNTAX,
                       "the directory of %zu lumps at byte %zu runs past the end, at byte %zu",
                       count, start, bytes.size);
    }
    if (count > HX_WAD_MAX_LUMPS) {
        return hx_fail(err, HX_ERROR_LIMIT, "%zu lumps are past the limit of %d", count,
                       HX_WAD_MAX_LUMPS);
    }
    archive->lumps = hx_allocate(NULL, count, sizeof *archive->lumps);
    if (archive->lumps == NULL) {
        return hx_fail_memory(err);
    }
    for (; archive->lump_count < count; archive->lump_count++) {
        const uint8_t *entry = bytes.data + start + archive->lump_count * ENTRY_BYTES;
        const size_t size = hx_wad_u32(entry + 4), stated = hx_wad_u32(entry);
        const size_t offset = size == 0 && stated > bytes.size ? 0 : stated;
        const hx_wad_name name = hx_wad_name_of(entry + 8, HX_WAD_NAME_BYTES);
        if (!hx_wad_holds(bytes, offset, size, 1)) {
            return hx_fail(err, HX_ERROR_SYNTAX,
                           "%s at byte %zu: its %zu bytes run past the end, at byte %zu", name.text,
                           offset, size, bytes.size);
        }
        archive->lumps[archive->lump_count] = (hx_lump){name, file, {bytes.data + offset, size}};
    }
    return HX_OK;
}

static bool is_named(const hx_archive *archive, size_t index, const char *name)
{
    return index < archive->lump_count && strcmp(archive->lumps[index].name.text, name) == 0;
}

static bool is_map_marker(const hx_archive *archive, size_t index)
{
    return is_named(archive, index + 1, "THINGS") || is_named(archive, index + 1, "TEXTMAP");
}

static hx_wad_space space_after(const char *name, hx_wad_space space)
{
    static const char *const markers[] = {"F_START", "FF_START", "TX_START", "F_END",
                                          "FF_END",  "TX_END",   NULL};
    static const hx_wad_space opened[HX_COUNT(markers)] = {HX_WAD_FLATS, HX_WAD_FLATS,
                                                           HX_WAD_LONE_TEXTURES};
    const int32_t marker = hx_find_word(markers, name);
    return marker >= 0 ? opened[marker] : space;
}

static bool index_lumps(hx_archive *archive, hx_names *map_places)
{
    hx_wad_space space = HX_WAD_GLOBAL;
    bool fits = true;
    for (size_t i = 0; i < archive->lump_count && fits; i++) {
        const char *name = archive->lumps[i].name.text;
        space = space_after(name, space);
        if (!is_map_marker(archive, i)) {
            fits = hx_names_set(&archive->spaces[space], name, (int32_t)i);
        } else if (hx_names_find(map_places, name) >= 0) {
            archive->maps.items[hx_names_find(map_places, name)] = i;
        } else {
            fits = hx_names_set(map_places, name, (int32_t)archive->maps.count) &&
                   HX_PUSH(NULL, archive->maps, i);
        }
    }
    return fits;
}

hx_status hx_archive_open(hx_archive *archive, const hx_file *file, hx_error *err)
{
    HX_TRY(hx_located(read_directory(archive, file, err), (hx_source){.file = file->path}, err));
    hx_names map_places = {0};
    const bool indexed = index_lumps(archive, &map_places);
    hx_names_release(&map_places);
    return indexed ? HX_OK : hx_fail_memory(err);
}

void hx_archive_release(hx_archive *archive)
{
    for (int space = 0; space < HX_WAD_SPACES; space++) {
        hx_names_release(&archive->spaces[space]);
    }
    hx_release(NULL, archive->lumps);
    hx_release(NULL, archive->maps.items);
}

const hx_lump *hx_archive_find(const hx_archive *archive, hx_wad_space space, const char *name)
{
    const int32_t index = hx_names_find(&archive->spaces[space], name);
    return index >= 0 ? &archive->lumps[index] : NULL;
}

const hx_lump *hx_archive_find_in_map(const hx_archive *archive, size_t map, const char *name)
{
    static const char *const parts[] = {"THINGS",   "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS",
                                        "SSECTORS", "NODES",    "SECTORS",  "REJECT",   "BLOCKMAP",
                                        "BEHAVIOR", "SCRIPTS",  "LEAFS",    "TEXTMAP",  NULL};
    for (size_t i = archive->maps.items[map] + 1;
         i < archive->lump_count && hx_find_word(parts, archive->lumps[i].name.text) >= 0; i++) {
        if (is_named(archive, i, name)) {
            return &archive->lumps[i];
        }
    }
    return NULL;
}

/* A WAD's directory: its lumps by name, and its maps. No lump's content is touched. */
#ifndef HX_IMPORT_WAD_ARCHIVE_H
#define HX_IMPORT_WAD_ARCHIVE_H

#include "formats/io.h"
#include "render/base/error.h"
#include "render/base/memory.h"
#include "render/base/names.h"

enum { HX_WAD_NAME_BYTES = 8, HX_WAD_MAX_LUMPS = 262144 };

/* In upper case, with "?" for any byte that is not printable ASCII. */
typedef struct hx_wad_name {
    char text[HX_WAD_NAME_BYTES + 1];
} hx_wad_name;

/* It ends at a NUL, or after `size` bytes or the most that a name has. */
hx_wad_name hx_wad_name_of(const void *bytes, size_t size);

typedef struct hx_lump {
    hx_wad_name name;
    const hx_file *file;
    hx_bytes bytes;
} hx_lump;

/* Flats, and pictures that are textures by themselves, have names of their own. */
typedef enum hx_wad_space {
    HX_WAD_GLOBAL,
    HX_WAD_FLATS,
    HX_WAD_LONE_TEXTURES,
    HX_WAD_SPACES
} hx_wad_space;

/* Zero it to start. */
typedef struct hx_archive {
    hx_lump *lumps;
    size_t lump_count;
    hx_names spaces[HX_WAD_SPACES];
    HX_ARRAY(size_t) maps; /* their marker lumps; of two with one name, the later */
} hx_archive;

hx_status hx_archive_open(hx_archive *archive, const hx_file *file, hx_error *err);
void hx_archive_release(hx_archive *archive);

/* The last of that name, or NULL. */
const hx_lump *hx_archive_find(const hx_archive *archive, hx_wad_space space, const char *name);
/* One of the lumps that follow a map's marker, or NULL. */
const hx_lump *hx_archive_find_in_map(const hx_archive *archive, size_t map, const char *name);

/* Puts "a.wad: LINEDEFS at byte 44: " before the message, for a place within a lump. */
void hx_lump_locate(hx_error *err, const hx_lump *lump, size_t offset);
#define hx_lump_fail(err, status, lump, offset, ...) \
    (hx_error_set(err, status, __VA_ARGS__), hx_lump_locate(err, lump, offset), (hx_status)(status))

static inline int32_t hx_wad_u16(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static inline int32_t hx_wad_i16(const uint8_t *bytes)
{
    return (int16_t)hx_wad_u16(bytes);
}

/* A negative count or offset reads as one too large to be true. */
static inline size_t hx_wad_u32(const uint8_t *bytes)
{
    return (size_t)hx_wad_u16(bytes) | (size_t)hx_wad_u16(bytes + 2) << 16;
}

/* Whether `count` items of that size lie within the bytes, from `offset` on. */
static inline bool hx_wad_holds(hx_bytes bytes, size_t offset, size_t count, size_t item_size)
{
    return offset <= bytes.size && (uint64_t)count * item_size <= bytes.size - offset;
}

#endif

/* A binary snapshot's header and directory, as docs/snapb.md lays them out. */
#ifndef HX_SNAP_BINARY_DIRECTORY_H
#define HX_SNAP_BINARY_DIRECTORY_H

#include "formats/io.h"
#include "formats/io/little.h"

enum {
    HX_SNAPB_HEADER_BYTES = 32,
    HX_SNAPB_ENTRY_BYTES = 32,
    HX_SNAPB_USES_BYTES = 8, /* for each stored block of voxels */
    /* Text unpacks to no more than the first, nor past both the second and the ratio. */
    HX_SNAPB_MAX_TEXT_BYTES = 128 << 20,
    HX_SNAPB_FREE_TEXT_BYTES = 1 << 20,
    HX_SNAPB_MAX_TEXT_RATIO = 100,
};

/* The first two are the layers. */
typedef enum hx_chunk_kind {
    HX_SNAPB_VOXELS = HX_LAYER_MATERIALS,
    HX_SNAPB_LIGHT = HX_LAYER_LIGHT,
    HX_SNAPB_SCENE,
    HX_SNAPB_NAMES,
    HX_SNAPB_USES,
    HX_SNAPB_SKIPPED,
} hx_chunk_kind;

extern const char *const hx_chunk_kind_names[HX_SNAPB_SKIPPED];

typedef struct hx_snapb_entry {
    hx_chunk_kind kind;
    uint32_t first, count; /* of blocks */
    uint32_t size;         /* unpacked; with nothing stored, the value of every voxel */
    uint64_t offset;
    uint32_t stored, crc;
    uint64_t uses; /* not in the directory: the bits of the names that a block may use */
} hx_snapb_entry;

static inline size_t hx_entry_position(size_t index)
{
    return HX_SNAPB_HEADER_BYTES + index * HX_SNAPB_ENTRY_BYTES;
}

uint32_t hx_crc(hx_bytes bytes);
bool hx_text_size_is_allowed(uint64_t size, uint64_t stored);

/* The file's length, from its header alone; 0 if that is damaged. */
uint64_t hx_snapb_length(hx_bytes header);
/* Checks the header, the file's length and the directory's checksum. */
hx_status hx_read_header(hx_bytes file, size_t *entry_count, hx_error *err);
/* Fails for a kind that cannot be skipped, or data that is not in the file. */
hx_status hx_read_entry(hx_bytes file, size_t index, hx_snapb_entry *entry, hx_error *err);
/* Fills hx_entry_position(count) bytes. The entries' offsets count from the end of those. */
void hx_write_directory(uint8_t *bytes, const hx_snapb_entry *entries, size_t count,
                        size_t data_size);

#endif

/* Builds .vox files in memory, a chunk at a time. */
#ifndef HX_TESTS_VOX_WRITER_H
#define HX_TESTS_VOX_WRITER_H

#include <string.h>

#include "formats/io.h"
#include "tests/support/test.h"

enum { VOX_MAIN_AT = 8, VOX_HEADER_SIZE = 12, VOX_CAPACITY = 1 << 17 };

typedef struct vox_writer {
    uint8_t data[VOX_CAPACITY];
    size_t size;
    size_t chunk_at; /* the latest chunk's offset */
} vox_writer;

static inline void vox_set_int(vox_writer *vox, size_t offset, int32_t value)
{
    for (size_t i = 0; i < 4; i++) {
        vox->data[offset + i] = (uint8_t)((uint32_t)value >> (8 * i));
    }
}

/* Keeps the sizes of MAIN and of the latest chunk true, so the file is whole after every call. */
static inline void vox_bytes(vox_writer *vox, const void *data, size_t size)
{
    assert_true(vox->size + size <= VOX_CAPACITY);
    memcpy(vox->data + vox->size, data, size);
    vox->size += size;
    vox_set_int(vox, VOX_MAIN_AT + 8, (int32_t)(vox->size - VOX_MAIN_AT - VOX_HEADER_SIZE));
    vox_set_int(vox, vox->chunk_at + 4, (int32_t)(vox->size - vox->chunk_at - VOX_HEADER_SIZE));
}

static inline void vox_int(vox_writer *vox, int32_t value)
{
    vox_bytes(vox, "....", 4);
    vox_set_int(vox, vox->size - 4, value);
}

static inline void vox_start(vox_writer *vox, int32_t version)
{
    static const uint8_t start[VOX_MAIN_AT + VOX_HEADER_SIZE] = "VOX ....MAIN";
    memcpy(vox->data, start, sizeof start);
    vox->size = sizeof start;
    vox_set_int(vox, 4, version);
}

static inline void vox_chunk(vox_writer *vox, const char *id)
{
    uint8_t header[VOX_HEADER_SIZE] = {0};
    memcpy(header, id, 4);
    vox->chunk_at = vox->size;
    vox_bytes(vox, header, sizeof header);
}

/* `pairs` is written as "_t=1 2 3;_r=4;". */
static inline void vox_dictionary(vox_writer *vox, const char *pairs)
{
    const size_t count_at = vox->size;
    vox_int(vox, 0);
    for (int32_t strings = 1; *pairs != '\0'; strings++) {
        const size_t length = strcspn(pairs, "=;");
        vox_int(vox, (int32_t)length);
        vox_bytes(vox, pairs, length);
        vox_set_int(vox, count_at, strings / 2);
        pairs += length + 1;
    }
}

/* Each voxel is four bytes: x, y, z and colour. */
static inline void vox_model(vox_writer *vox, hx_ivec3 size, const uint8_t *voxels, size_t count)
{
    vox_chunk(vox, "SIZE");
    for (int axis = 0; axis < 3; axis++) {
        vox_int(vox, size.axis[axis]);
    }
    vox_chunk(vox, "XYZI");
    vox_int(vox, (int32_t)count);
    vox_bytes(vox, voxels, 4 * count);
}

/* A model of one voxel, which lands on its shape's translation. */
static inline void vox_dot(vox_writer *vox, uint8_t color)
{
    vox_model(vox, (hx_ivec3){{1, 1, 1}}, (const uint8_t[]){0, 0, 0, color}, 1);
}

static inline void vox_node(vox_writer *vox, const char *kind, int32_t id, const char *attributes)
{
    vox_chunk(vox, kind);
    vox_int(vox, id);
    vox_dictionary(vox, attributes);
}

/* The caller adds a dictionary for each of the `frames`. */
static inline void vox_open_transform(vox_writer *vox, int32_t id, const char *attributes,
                                      int32_t child, int32_t layer, int32_t frames)
{
    vox_node(vox, "nTRN", id, attributes);
    vox_int(vox, child);
    vox_int(vox, -1);
    vox_int(vox, layer);
    vox_int(vox, frames);
}

static inline void vox_transform(vox_writer *vox, int32_t id, int32_t child, const char *frame)
{
    vox_open_transform(vox, id, "", child, -1, 1);
    vox_dictionary(vox, frame);
}

/* Its children's ids start at `first` and rise by `step`. */
static inline void vox_group(vox_writer *vox, int32_t id, int32_t first, int32_t step,
                             int32_t count)
{
    vox_node(vox, "nGRP", id, "");
    vox_int(vox, count);
    for (int32_t i = 0; i < count; i++) {
        vox_int(vox, first + i * step);
    }
}

static inline void vox_shape(vox_writer *vox, int32_t id, int32_t model)
{
    vox_node(vox, "nSHP", id, "");
    vox_int(vox, 1);
    vox_int(vox, model);
    vox_dictionary(vox, "");
}

#endif

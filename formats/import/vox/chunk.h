/* Reading the fields of one chunk. A read past its end gives zeroes and sets `overrun`, so a parser
 * checks once, when it is done. */
#ifndef HX_IMPORT_VOX_CHUNK_H
#define HX_IMPORT_VOX_CHUNK_H

#include "formats/io.h"
#include "render/base/error.h"

enum { HX_VOX_ID_SIZE = 4, HX_VOX_VALUE_SIZE = 64 };

/* Where a chunk is, for messages. */
typedef struct hx_vox_place {
    char id[HX_VOX_ID_SIZE + 1];
    size_t offset;
} hx_vox_place;

#define hx_vox_fail(err, status, place, ...) \
    (hx_error_set(err, status, __VA_ARGS__), hx_vox_locate(err, place), (status))

/* Puts "XYZI chunk at byte 44: " before the message that `err` holds. */
void hx_vox_locate(hx_error *err, hx_vox_place place);

typedef struct hx_vox_chunk {
    hx_vox_place place;
    hx_bytes rest; /* the content that is not yet read */
    bool overrun;
} hx_vox_chunk;

/* Takes `count` items of `item_size` bytes; nothing if they are not all there. */
hx_bytes hx_vox_take(hx_vox_chunk *chunk, uint32_t count, size_t item_size);
uint32_t hx_vox_take_unsigned(hx_vox_chunk *chunk);
int32_t hx_vox_take_signed(hx_vox_chunk *chunk);

/* A dictionary stays in the file: this is its chunk, narrowed to its pairs. */
typedef struct hx_vox_dictionary {
    hx_vox_chunk pairs;
} hx_vox_dictionary;

hx_vox_dictionary hx_vox_take_dictionary(hx_vox_chunk *chunk);
/* Whether `key` is there with exactly this value. */
bool hx_vox_says(const hx_vox_dictionary *dictionary, const char *key, const char *value);
/* Reads `count` decimals, in `scale` units to the one and at most `limit` units from zero, into
 * `numbers`, which keep their values if the key is absent. */
hx_status hx_vox_numbers(const hx_vox_dictionary *dictionary, const char *key, int count,
                         int32_t scale, int32_t limit, int32_t *numbers, hx_error *err);

#endif

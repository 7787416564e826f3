#include "formats/import/vox/chunk.h"

#include <string.h>

#include "formats/io/little.h"
#include "formats/text.h"

void hx_vox_locate(hx_error *err, hx_vox_place place)
{
    if (err != NULL) {
        hx_error_set(err, err->status, "%s chunk at byte %zu: %s", place.id, place.offset,
                     err->message);
    }
}

hx_bytes hx_vox_take(hx_vox_chunk *chunk, uint32_t count, size_t item_size)
{
    if (chunk->overrun || count > chunk->rest.size / item_size) {
        chunk->overrun = true;
        return (hx_bytes){chunk->rest.data, 0};
    }
    const hx_bytes taken = {chunk->rest.data, count * item_size};
    chunk->rest.data += taken.size;
    chunk->rest.size -= taken.size;
    return taken;
}

uint32_t hx_vox_take_unsigned(hx_vox_chunk *chunk)
{
    const hx_bytes bytes = hx_vox_take(chunk, 1, sizeof(uint32_t));
    return (uint32_t)hx_get_little(bytes.data, bytes.size);
}

int32_t hx_vox_take_signed(hx_vox_chunk *chunk)
{
    return (int32_t)hx_vox_take_unsigned(chunk);
}

static hx_bytes take_string(hx_vox_chunk *chunk)
{
    const uint32_t length = hx_vox_take_unsigned(chunk);
    return hx_vox_take(chunk, length, 1);
}

hx_vox_dictionary hx_vox_take_dictionary(hx_vox_chunk *chunk)
{
    const uint32_t pair_count = hx_vox_take_unsigned(chunk);
    hx_vox_dictionary dictionary = {*chunk};
    for (uint32_t i = 0; i < pair_count && !chunk->overrun; i++) {
        take_string(chunk);
        take_string(chunk);
    }
    dictionary.pairs.rest.size = chunk->overrun ? 0 : dictionary.pairs.rest.size - chunk->rest.size;
    return dictionary;
}

static bool spells(hx_bytes string, const char *word)
{
    return string.size == strlen(word) && memcmp(string.data, word, string.size) == 0;
}

static bool find(const hx_vox_dictionary *dictionary, const char *key, hx_bytes *value)
{
    hx_vox_chunk pairs = dictionary->pairs;
    while (pairs.rest.size > 0) {
        const hx_bytes name = take_string(&pairs);
        *value = take_string(&pairs);
        if (spells(name, key)) {
            return true;
        }
    }
    return false;
}

bool hx_vox_says(const hx_vox_dictionary *dictionary, const char *key, const char *value)
{
    hx_bytes found;
    return find(dictionary, key, &found) && spells(found, value);
}

static bool parse_numbers(hx_bytes value, int count, int32_t scale, int32_t limit, int32_t *numbers)
{
    char text[HX_VOX_VALUE_SIZE] = {0};
    if (value.size >= sizeof text) {
        return false;
    }
    memcpy(text, value.data, value.size);
    char *rest = NULL;
    const char *word = strtok_r(text, " ", &rest);
    for (int i = 0; i < count; i++) {
        int64_t number = 0;
        if (word == NULL || !hx_parse_decimal(word, scale, &number) || number < -limit ||
            number > limit) {
            return false;
        }
        numbers[i] = (int32_t)number;
        word = strtok_r(NULL, " ", &rest);
    }
    return word == NULL;
}

hx_status hx_vox_numbers(const hx_vox_dictionary *dictionary, const char *key, int count,
                         int32_t scale, int32_t limit, int32_t *numbers, hx_error *err)
{
    hx_bytes value;
    if (!find(dictionary, key, &value) || parse_numbers(value, count, scale, limit, numbers)) {
        return HX_OK;
    }
    const int shown = value.size < HX_VOX_VALUE_SIZE ? (int)value.size : HX_VOX_VALUE_SIZE;
    return hx_vox_fail(err, HX_ERROR_INVALID, dictionary->pairs.place,
                       "%s is \"%.*s\", but must be %d number%s within %d of zero", key, shown,
                       (const char *)value.data, count, count == 1 ? "" : "s", limit / scale);
}

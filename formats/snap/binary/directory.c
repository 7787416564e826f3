#include "formats/snap/binary/directory.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "formats/snap/binary/read.h"
#include "render/base/error.h"

enum { VERSION = 1, NAME_BYTES = 4 };
/* Where each field starts: in the header, and in an entry. */
enum { AT_VERSION = 8, AT_ENTRIES = 12, AT_LENGTH = 16, AT_DIRECTORY_CRC = 24, AT_HEADER_CRC = 28 };
enum { AT_FIRST = 4, AT_COUNT = 8, AT_SIZE = 12, AT_OFFSET = 16, AT_STORED = 24, AT_CRC = 28 };

static const uint8_t signature[AT_VERSION] = {0x89, 'H', 'X', 'B', '\r', '\n', 0x1A, '\n'};
const char *const hx_chunk_kind_names[HX_SNAPB_SKIPPED] = {[HX_SNAPB_VOXELS] = "VOXL",
                                                           [HX_SNAPB_LIGHT] = "LITE",
                                                           [HX_SNAPB_SCENE] = "SCEN",
                                                           [HX_SNAPB_NAMES] = "NAME",
                                                           [HX_SNAPB_USES] = "uses"};

uint32_t hx_crc(hx_bytes bytes)
{

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    bytes.size = 0;
#endif
    return (uint32_t)crc32_z(0, bytes.data, bytes.size);
}

bool hx_text_size_is_allowed(uint64_t size, uint64_t stored)
{
    return size <= HX_SNAPB_MAX_TEXT_BYTES &&
           (size <= HX_SNAPB_FREE_TEXT_BYTES || size <= HX_SNAPB_MAX_TEXT_RATIO * stored);
}

static uint32_t get32(const uint8_t *bytes)
{
    return (uint32_t)hx_get_little(bytes, 4);
}

bool hx_starts_as_snapb(hx_bytes bytes)
{
    return bytes.size >= NAME_BYTES && memcmp(bytes.data, signature, NAME_BYTES) == 0;
}

static hx_status check_signature(hx_bytes file, hx_error *err)
{
    if (file.size >= NAME_BYTES && !hx_starts_as_snapb(file)) {
        return hx_fail(err, HX_ERROR_SYNTAX,
                       "byte 0: this is not how a binary snapshot starts; if it is text, name it "
                       ".snap");
    }
    if (file.size < HX_SNAPB_HEADER_BYTES) {
        return hx_fail(err, HX_ERROR_SYNTAX, "byte %zu: the file is cut short, inside its header",
                       file.size);
    }
    if (memcmp(file.data, signature, sizeof signature) != 0) {
        return hx_fail(err, HX_ERROR_SYNTAX,
                       "byte %d: the signature is damaged, as by converting line ends; write and "
                       "copy the file as binary",
                       NAME_BYTES);
    }
    return HX_OK;
}

static bool passes_checksum(hx_bytes header)
{
    return hx_crc((hx_bytes){header.data, AT_HEADER_CRC}) == get32(header.data + AT_HEADER_CRC);
}

uint64_t hx_snapb_length(hx_bytes header)
{
    const uint64_t length = hx_get_little(header.data + AT_LENGTH, 8);
    return passes_checksum(header) && length >= HX_SNAPB_HEADER_BYTES ? length : 0;
}

hx_status hx_read_header(hx_bytes file, size_t *entry_count, hx_error *err)
{
    HX_TRY(check_signature(file, err));
    if (!passes_checksum(file)) {
        return hx_fail(err, HX_ERROR_SYNTAX, "byte %d: the header fails its checksum",
                       AT_HEADER_CRC);
    }
    if (get32(file.data + AT_VERSION) != VERSION) {
        return hx_fail(
            err, HX_ERROR_UNSUPPORTED,
            "byte %d: the file is of format version %u, but hexrender %s reads version %d",
            AT_VERSION, get32(file.data + AT_VERSION), HX_VERSION, VERSION);
    }
    const uint64_t length = hx_get_little(file.data + AT_LENGTH, 8);
    if (length != file.size) {
        return hx_fail(
            err, HX_ERROR_SYNTAX,
            "byte %" PRIu64 ": the file %s: it has %zu bytes, but its header says %" PRIu64,
            length < file.size ? length : file.size,
            length < file.size ? "runs on past its end" : "is cut short", file.size, length);
    }
    *entry_count = get32(file.data + AT_ENTRIES);
    if (*entry_count > (file.size - HX_SNAPB_HEADER_BYTES) / HX_SNAPB_ENTRY_BYTES) {
        return hx_fail(err, HX_ERROR_INVALID, "byte %d: %zu entries do not fit in the file",
                       AT_ENTRIES, *entry_count);
    }
    const hx_bytes entries = {file.data + HX_SNAPB_HEADER_BYTES,
                              *entry_count * HX_SNAPB_ENTRY_BYTES};
    if (hx_crc(entries) != get32(file.data + AT_DIRECTORY_CRC)) {
        return hx_fail(err, HX_ERROR_SYNTAX, "byte %d: the directory fails its checksum",
                       HX_SNAPB_HEADER_BYTES);
    }
    return HX_OK;
}

hx_status hx_read_entry(hx_bytes file, size_t index, hx_snapb_entry *entry, hx_error *err)
{
    const uint8_t *bytes = file.data + hx_entry_position(index);
    *entry = (hx_snapb_entry){.first = get32(bytes + AT_FIRST),
                              .count = get32(bytes + AT_COUNT),
                              .size = get32(bytes + AT_SIZE),
                              .offset = hx_get_little(bytes + AT_OFFSET, 8),
                              .stored = get32(bytes + AT_STORED),
                              .crc = get32(bytes + AT_CRC),
                              .uses = UINT64_MAX};
    while (entry->kind < HX_SNAPB_SKIPPED &&
           memcmp(bytes, hx_chunk_kind_names[entry->kind], NAME_BYTES) != 0) {
        entry->kind++;
    }
    if (entry->kind == HX_SNAPB_SKIPPED && (bytes[0] < 'a' || bytes[0] > 'z')) {
        return hx_fail(err, HX_ERROR_UNSUPPORTED,
                       "hexrender %s does not know this kind of chunk, and may not skip it",
                       HX_VERSION);
    }
    if (entry->offset > file.size || entry->stored > file.size - entry->offset) {
        return hx_fail(err, HX_ERROR_INVALID, "its %u bytes at %" PRIu64 " are not inside the file",
                       entry->stored, entry->offset);
    }
    return HX_OK;
}

void hx_write_directory(uint8_t *bytes, const hx_snapb_entry *entries, size_t count,
                        size_t data_size)
{
    const size_t end = hx_entry_position(count);
    for (size_t i = 0; i < count; i++) {
        const hx_snapb_entry *entry = &entries[i];
        uint8_t *fields = bytes + hx_entry_position(i);
        memcpy(fields, hx_chunk_kind_names[entry->kind], NAME_BYTES);
        hx_put_little(fields + AT_FIRST, 4, entry->first);
        hx_put_little(fields + AT_COUNT, 4, entry->count);
        hx_put_little(fields + AT_SIZE, 4, entry->size);
        hx_put_little(fields + AT_OFFSET, 8, entry->stored > 0 ? end + entry->offset : 0);
        hx_put_little(fields + AT_STORED, 4, entry->stored);
        hx_put_little(fields + AT_CRC, 4, entry->crc);
    }
    memcpy(bytes, signature, sizeof signature);
    hx_put_little(bytes + AT_VERSION, 4, VERSION);
    hx_put_little(bytes + AT_ENTRIES, 4, count);
    hx_put_little(bytes + AT_LENGTH, 8, end + data_size);
    hx_put_little(bytes + AT_DIRECTORY_CRC, 4,
                  hx_crc((hx_bytes){bytes + HX_SNAPB_HEADER_BYTES, end - HX_SNAPB_HEADER_BYTES}));
    hx_put_little(bytes + AT_HEADER_CRC, 4, hx_crc((hx_bytes){bytes, AT_HEADER_CRC}));
}

#include "cmd/os/place.h"

#include "cmd/os/message.h"
#include "formats/text.h"
#include "render/base/memory.h"

#include <limits.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

const char *hx_output_label(const char *name)
{
    return hx_is_standard_stream(name) ? "standard output" : name;
}

bool hx_place_is_stream(const hx_place *place)
{
    return place->kind == HX_PLACE_DEVICE || place->kind == HX_PLACE_DESCRIPTOR;
}

/* These look like links to the file that a descriptor has open. Replacing that file would lose
 * whatever else the caller writes through the descriptor. */
static int descriptor_named_by(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < HX_COUNT(folders); i++) {
        const size_t length = strlen(folders[i]);
        int64_t number = 0;
        if (strncmp(path, folders[i], length) == 0 && hx_parse_integer(path + length, &number) &&
            number >= 0 && number <= INT_MAX) {
            return (int)number;
        }
    }
    return -1;
}

static hx_status follow_links(const char *name, hx_place *place, hx_error *err)
{
    HX_TRY(hx_file_name_beside("", name, &place->path, err));
    for (int links = 0; links < MAX_LINKS; links++) {
        place->descriptor = descriptor_named_by(place->path.text);
        hx_file_name target;
        const ssize_t length = readlink(place->path.text, target.text, sizeof target.text - 1);
        if (place->descriptor >= 0 || length < 0) {
            break;
        }
        target.text[length] = '\0';
        const hx_file_name link = place->path;
        HX_TRY(hx_file_name_beside(link.text, target.text, &place->path, err));
    }
    return HX_OK;
}

static hx_status find_folder(const char *name, hx_place *place, hx_error *err)
{
    hx_file_name folder;
    HX_TRY(hx_file_name_beside(place->path.text, ".", &folder, err));
    if (stat(folder.text, &place->info) != 0) {
        return hx_fail(err, HX_ERROR_IO, "%s: cannot write: its folder does not exist", name);
    }
    place->kind = HX_PLACE_NEW;
    return HX_OK;
}

static hx_status examine(const char *name, hx_place *place, hx_error *err)
{
    if (stat(name, &place->info) != 0) {
        if (errno == ENOENT) {
            return find_folder(name, place, err);
        }
        return hx_fail_system(err, name, "write");
    }
    if (S_ISDIR(place->info.st_mode)) {
        return hx_fail(err, HX_ERROR_IO, "%s: cannot write: it is a folder; name a file in it",
                       name);
    }
    place->kind = S_ISREG(place->info.st_mode) ? HX_PLACE_FILE : HX_PLACE_DEVICE;
    /* A rename asks only for the folder's permission, and would ignore the file's own. */
    return access(name, W_OK) == 0 ? HX_OK : hx_fail_system(err, name, "write");
}

hx_status hx_place_find(const char *name, hx_place *place, hx_error *err)
{
    if (hx_is_standard_stream(name)) {
        place->descriptor = STDOUT_FILENO;
        place->path.text[0] = '\0';
    } else {
        HX_TRY(follow_links(name, place, err));
    }
    if (place->descriptor < 0) {
        return examine(name, place, err);
    }
    place->kind = HX_PLACE_DESCRIPTOR;
    return fstat(place->descriptor, &place->info) == 0
               ? HX_OK
               : hx_fail_system(err, hx_output_label(name), "write");
}

#include "cmd/os/paths.h"

#include "render/base/error.h"

#include <string.h>

bool hx_is_standard_stream(const char *name)
{
    return strcmp(name, "-") == 0;
}

const char *hx_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

hx_status hx_file_name_append(hx_file_name *name, const char *text, size_t length, hx_error *err)
{
    const size_t used = strlen(name->text);
    if (length >= sizeof name->text - used) {
        return hx_fail(err, HX_ERROR_LIMIT, "%.40s...: a file name has at most %zu bytes",
                       used > 0 ? name->text : text, sizeof name->text - 1);
    }
    memcpy(name->text + used, text, length);
    name->text[used + length] = '\0';
    return HX_OK;
}

hx_status hx_file_name_beside(const char *neighbour, const char *name, hx_file_name *result,
                              hx_error *err)
{
    const size_t folder = name[0] == '/' ? 0 : (size_t)(hx_base_name(neighbour) - neighbour);
    result->text[0] = '\0';
    HX_TRY(hx_file_name_append(result, neighbour, folder, err));
    return hx_file_name_append(result, name, strlen(name), err);
}

#include "cmd/os/paths.h"

#include "cmd/os/message.h"

#include <stdlib.h>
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

/* Absolute, and ending in a slash. */
static hx_status find_folder(const char *name, hx_file_name *folder, hx_error *err)
{
    hx_file_name spelt;
    HX_TRY(hx_file_name_beside(name, ".", &spelt, err));
    char *real = realpath(spelt.text, NULL);
    if (real == NULL) {
        return hx_fail_system(err, name, "find its folder");
    }
    folder->text[0] = '\0';
    const hx_status status =
        hx_file_name_append(folder, real, real[1] != '\0' ? strlen(real) : 0, err);
    free(real);
    return status == HX_OK ? hx_file_name_append(folder, "/", 1, err) : status;
}

hx_status hx_file_name_from(const char *neighbour, const char *name, hx_file_name *result,
                            hx_error *err)
{
    hx_file_name from, to;
    HX_TRY(find_folder(neighbour, &from, err));
    HX_TRY(find_folder(name, &to, err));
    size_t shared = 0;
    for (size_t i = 0; from.text[i] != '\0' && from.text[i] == to.text[i]; i++) {
        shared = from.text[i] == '/' ? i + 1 : shared;
    }
    result->text[0] = '\0';
    for (const char *rest = strchr(from.text + shared, '/'); rest != NULL;
         rest = strchr(rest + 1, '/')) {
        HX_TRY(hx_file_name_append(result, "../", 3, err));
    }
    HX_TRY(hx_file_name_append(result, to.text + shared, strlen(to.text + shared), err));
    return hx_file_name_append(result, hx_base_name(name), strlen(hx_base_name(name)), err);
}

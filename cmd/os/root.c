#include "cmd/os/root.h"

#include "cmd/os/message.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, DEEPEST = 64, OPEN_FLAGS = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY };

static struct {
    const hx_root_rules *rules;
    hx_file_name path;
} root;

/* Each folder on the way is held open and the system follows no link, so that nothing which is
 * renamed meanwhile can lead outside. */
typedef struct descent {
    int folders[DEEPEST]; /* the first is the root */
    int depth, links;
    hx_name_test *is_readable;
    hx_file_name way;
    char *rest;       /* of the way */
    const char *last; /* of its names that was taken */
} descent;

hx_status hx_root_enter(const char *folder, const hx_root_rules *rules, hx_error *err)
{
    if (chdir(folder) != 0 || getcwd(root.path.text, sizeof root.path.text) == NULL) {
        return hx_fail_system(err, folder, "serve this folder");
    }
    root.rules = rules;
    return HX_OK;
}

bool hx_root_is_entered(void)
{
    return root.rules != NULL;
}

static void climb_to(descent *walk, int depth)
{
    while (walk->depth > depth) {
        (void)close(walk->folders[walk->depth--]);
    }
}

/* Goes on by `way`, and then by what is left of the old one. */
static bool turn(descent *walk, const char *way)
{
    if (way[0] == '/') {
        const size_t length = root.path.text[1] == '\0' ? 0 : strlen(root.path.text);
        if (strncmp(way, root.path.text, length) != 0 ||
            (way[length] != '/' && way[length] != '\0')) {
            return false;
        }
        way += length;
        climb_to(walk, 0);
    }
    hx_file_name joined;
    const int length =
        snprintf(joined.text, sizeof joined.text, "%s%s%s", way, walk->rest != NULL ? "/" : "",
                 walk->rest != NULL ? walk->rest : "");
    walk->way = joined;
    walk->rest = walk->way.text;
    return (size_t)length < sizeof joined.text;
}

static const char *take_name(descent *walk)
{
    char *name = walk->rest;
    walk->rest = strchr(name, '/');
    if (walk->rest != NULL) {
        *walk->rest++ = '\0';
    }
    return name;
}

/* False if the way is barred. At its end, sets `file`. */
static bool descend(descent *walk, int *file)
{
    const char *name = walk->last = take_name(walk);
    if (strcmp(name, "..") == 0 && walk->depth > 0) {
        climb_to(walk, walk->depth - 1);
        return true;
    }
    if (name[0] == '\0' || name[0] == '.') {
        return name[0] == '\0' || name[1] == '\0';
    }
    const int folder = walk->folders[walk->depth];
    struct stat info;
    if (fstatat(folder, name, &info, AT_SYMLINK_NOFOLLOW) != 0) {
        return false;
    }
    if (S_ISLNK(info.st_mode)) {
        hx_file_name target = {""};
        return ++walk->links <= MOST_LINKS &&
               readlinkat(folder, name, target.text, sizeof target.text - 1) > 0 &&
               turn(walk, target.text);
    }
    if (walk->rest == NULL) {
        *file = S_ISREG(info.st_mode) && walk->is_readable(name) ? openat(folder, name, OPEN_FLAGS)
                                                                 : -1;
        return *file >= 0;
    }
    const int inner =
        walk->depth + 1 < DEEPEST ? openat(folder, name, OPEN_FLAGS | O_DIRECTORY) : -1;
    if (inner >= 0) {
        walk->folders[++walk->depth] = inner;
    }
    return inner >= 0;
}

static hx_status refuse(const char *name, hx_error *err)
{
    return hx_fail(err, HX_ERROR_IO, "%s: not among the files that are served", name);
}

static hx_status open_of_kind(const char *name, hx_name_test *is_readable, hx_file_name *true_name,
                              int *descriptor, hx_error *err)
{
    descent walk = {.folders = {AT_FDCWD},
                    .is_readable = is_readable != NULL ? is_readable : root.rules->may_open};
    *descriptor = -1;
    bool goes_on = turn(&walk, name);
    while (goes_on && walk.rest != NULL) {
        goes_on = descend(&walk, descriptor);
    }
    climb_to(&walk, 0);
    if (*descriptor < 0) {
        return refuse(name, err);
    }
    (void)snprintf(true_name->text, sizeof true_name->text, "%s", walk.last);
    return HX_OK;
}

hx_status hx_root_open(const char *name, hx_file_name *true_name, int *descriptor, hx_error *err)
{
    return open_of_kind(name, NULL, true_name, descriptor, err);
}

hx_status hx_root_judge(const char *name, const hx_file_name *true_name, hx_bytes bytes,
                        hx_error *err)
{
    return root.rules->may_use(&(hx_file){true_name->text, bytes}) ? HX_OK : refuse(name, err);
}

hx_status hx_root_check(const char *name, hx_name_test *is_readable, hx_error *err)
{
    hx_file_name true_name;
    int descriptor = -1;
    HX_TRY(open_of_kind(name, is_readable, &true_name, &descriptor, err));
    (void)close(descriptor);
    return HX_OK;
}

#include "tests/support/program.h"

#include "tests/support/test.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Not a measure of speed: it only turns a hang into a failure. */
enum { SILENCE_LIMIT_MS = 120000, READ_BYTES = 65536 };

typedef struct path {
    char text[PATH_MAX];
} path;

/* The root holds the link to the program and its standard error; commands run in "work". */
static path path_in(const hx_scratch *scratch, const char *name)
{
    path result;
    (void)snprintf(result.text, sizeof result.text, "%s/work/%s", scratch->root, name);
    return result;
}

static void *checked(void *memory)
{
    if (memory == NULL) {
        abort();
    }
    return memory;
}

hx_scratch *hx_scratch_create(void)
{
    const char *named = getenv("HEXRENDER");
    path program;
    if (named == NULL || realpath(named, program.text) == NULL) {
        fail_msg("set HEXRENDER to the program's path");
    }
    hx_scratch *scratch = checked(malloc(sizeof *scratch));
    *scratch = (hx_scratch){.root = "/tmp/hexrender-test-XXXXXX"};
    assert_non_null(mkdtemp(scratch->root));
    assert_int_equal(mkdir(path_in(scratch, "").text, 0700), 0);
    assert_int_equal(symlink(program.text, path_in(scratch, "../hexrender").text), 0);
    return scratch;
}

static int remove_entry(const char *name, const struct stat *info, int kind, struct FTW *place)
{
    (void)info, (void)kind, (void)place;
    return remove(name);
}

void hx_scratch_destroy(hx_scratch *scratch)
{
    if (scratch == NULL) {
        return;
    }
    if (scratch->process > 0) {
        (void)kill(-scratch->process, SIGKILL);
        (void)waitpid(scratch->process, NULL, 0);
        (void)close(scratch->pipe);
    }
    assert_int_equal(nftw(scratch->root, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
    free(scratch->out);
    free(scratch->err);
    free(scratch);
}

void hx_scratch_write(const hx_scratch *scratch, const char *name, const void *data, size_t size)
{
    const int file = open(path_in(scratch, name).text, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    assert_int_equal(write(file, data, size), size);
    assert_int_equal(close(file), 0);
}

/* False at the end, which a pseudo-terminal reports as an error. */
static bool read_more(int descriptor, char **data, size_t *size)
{
    struct pollfd wanted = {.fd = descriptor, .events = POLLIN};
    if (poll(&wanted, 1, SILENCE_LIMIT_MS) != 1) {
        fail_msg("the command hangs");
    }
    *data = checked(realloc(*data, *size + READ_BYTES + 1));
    const ssize_t got = read(descriptor, *data + *size, READ_BYTES);
    *size += got > 0 ? (size_t)got : 0;
    (*data)[*size] = '\0';
    return got > 0;
}

char *hx_scratch_read(const hx_scratch *scratch, const char *name, size_t *size)
{
    const int file = open(path_in(scratch, name).text, O_RDONLY);
    if (file < 0) {
        fail_msg("there is no file %s", name);
    }
    char *data = NULL;
    size_t length = 0;
    while (read_more(file, &data, &length)) {
    }
    assert_int_equal(close(file), 0);
    if (size != NULL) {
        *size = length;
    }
    return data;
}

/* ends[0] is the test's, and ends[1] the command's. */
static void connect_output(hx_plumbing plumbing, int ends[2])
{
    if (plumbing.terminal_columns == 0) {
        assert_int_equal(pipe(ends), 0);
    } else {
        ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
        assert_true(ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0);
        ends[1] = open(checked(ptsname(ends[0])), O_RDWR | O_NOCTTY);
        const struct winsize window = {plumbing.terminal_rows, plumbing.terminal_columns, 0, 0};
        assert_int_equal(ioctl(ends[1], TIOCSWINSZ, &window), 0);
    }
    if (plumbing.non_blocking) {
        assert_int_equal(fcntl(ends[1], F_SETFL, O_NONBLOCK), 0);
    }
}

static void become_shell(const hx_scratch *scratch, const char *command, int output,
                         bool controlling)
{
    /* A runner may have started the test with some of these ignored. */
    const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGTSTP, SIGXFSZ};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        (void)signal(signals[i], SIG_DFL);
    }
    char search[128];
    char checkout[PATH_MAX + 16] = "CHECKOUT=";
    char *const environment[] = {search, checkout, NULL};
    (void)snprintf(search, sizeof search, "PATH=%s:/usr/bin:/bin", scratch->root);
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    const bool leads =
        controlling ? setsid() > 0 && ioctl(output, TIOCSCTTY, 0) == 0 : setpgid(0, 0) == 0;
    const int input = controlling ? STDOUT_FILENO : open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (leads && getcwd(checkout + strlen(checkout), PATH_MAX) != NULL &&
        chdir(path_in(scratch, "").text) == 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        close(output) == 0 && dup2(input, STDIN_FILENO) >= 0 &&
        dup2(open("../stderr", flags, 0600), STDERR_FILENO) >= 0) {
        (void)execle("/bin/sh", "sh", "-c", command, (char *)NULL, environment);
    }
    _exit(127);
}

void hx_scratch_start(hx_scratch *scratch, const char *command, hx_plumbing plumbing)
{
    int ends[2];
    connect_output(plumbing, ends);
    scratch->process = fork();
    assert_true(scratch->process >= 0);
    if (scratch->process == 0) {
        (void)close(ends[0]);
        become_shell(scratch, command, ends[1], plumbing.controlling);
    }
    assert_int_equal(close(ends[1]), 0);
    scratch->pipe = ends[0];
    scratch->out_size = 0;
}

bool hx_scratch_read_more(hx_scratch *scratch)
{
    return read_more(scratch->pipe, &scratch->out, &scratch->out_size);
}

size_t hx_scratch_await(hx_scratch *scratch, size_t from, const char *text)
{
    for (;;) {
        const char *found = scratch->out_size > from ? strstr(scratch->out + from, text) : NULL;
        if (found != NULL) {
            return (size_t)(found - scratch->out) + strlen(text);
        }
        if (!hx_scratch_read_more(scratch)) {
            fail_msg("the command ended early: %s", hx_scratch_read(scratch, "../stderr", NULL));
        }
    }
}

int hx_scratch_finish(hx_scratch *scratch)
{
    while (hx_scratch_read_more(scratch)) {
    }
    int status = 0;
    assert_int_equal(waitpid(scratch->process, &status, 0), scratch->process);
    assert_int_equal(close(scratch->pipe), 0);
    scratch->process = 0;
    scratch->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    free(scratch->err);
    scratch->err = hx_scratch_read(scratch, "../stderr", NULL);
    return scratch->status;
}

int hx_scratch_run(hx_scratch *scratch, const char *command)
{
    hx_scratch_start(scratch, command, (hx_plumbing){0});
    return hx_scratch_finish(scratch);
}

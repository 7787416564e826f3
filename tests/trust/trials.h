/* Runs the program's own main once for each allocation and each write, and fails that one. Either
 * the result is as usual, or the program says why not and every file is whole: old or new.
 * A command that makes many calls has an even sample of them failed. With the argument `thorough`,
 * none is skipped, and each is also failed with all those after it. */
#ifndef HX_TESTS_TRUST_TRIALS_H
#define HX_TESTS_TRUST_TRIALS_H

#include <ftw.h>
#include <limits.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "formats/read.h"
#include "tests/trust/faults.h"
#include "tests/trust/samples.h"

enum { MOST_FILES = 16, MOST_WORDS = 40, NAME_BYTES = 100, HANG_SECONDS = 120, REFUSED = 2 };

enum { MOST_QUICK_RUNS = 100, MOST_QUICK_ATTENDED_RUNS = 25 };

typedef struct trial {
    const char *arguments;   /* parted by spaces; files are written under out/ */
    const char *preparation; /* a shell command, or NULL */
    const char *input;       /* a file for standard input, or NULL */
    int status;
    /* If there is one, standard output is a terminal, and this has its other end while the program
     * runs. It judges what is shown, and gives what is wrong or NULL. */
    const char *(*attend)(int terminal, pid_t program, fault_plan plan);
} trial;

typedef struct kept_file {
    char name[NAME_BYTES];
    hx_buffer bytes;
} kept_file;

typedef struct outcome {
    int status;
    long calls, leaked;
    const char *complaint; /* of whoever attended */
    hx_buffer out, err;
    kept_file files[MOST_FILES];
    size_t file_count;
} outcome;

int __real_main(int argc, char **argv);

static bool is_thorough;
static outcome *being_listed;
static char work[PATH_MAX];

/* False at the end. */
static bool read_more(int descriptor, hx_buffer *bytes)
{
    char part[16384];
    const ssize_t got = read(descriptor, part, sizeof part);
    put_bytes(bytes, part, got > 0 ? (size_t)got : 0);
    return got > 0;
}

/* It lasts until more is added. */
static const char *text_of(hx_buffer *bytes)
{
    put_bytes(bytes, "", 1);
    bytes->size--;
    return (const char *)bytes->data;
}

static hx_buffer drain(int descriptor)
{
    hx_buffer bytes = {0};
    assert_int_equal(lseek(descriptor, 0, SEEK_SET), 0);
    while (read_more(descriptor, &bytes)) {
    }
    put_bytes(&bytes, "", 1);
    assert_int_equal(close(descriptor), 0);
    return bytes;
}

static int take_file(const char *name, const struct stat *info, int kind, struct FTW *place)
{
    (void)info;
    if (kind == FTW_F) {
        assert_true(being_listed->file_count < MOST_FILES);
        kept_file *file = &being_listed->files[being_listed->file_count++];
        (void)snprintf(file->name, sizeof file->name, "%s", name + strlen(work) + 1);
        file->bytes = drain(open(name, O_RDONLY));
    }
    return place->level > 0 ? remove(name) : 0;
}

/* Leaves out/ empty. */
static void take_files(outcome *into)
{
    char folder[PATH_MAX + 8];
    (void)snprintf(folder, sizeof folder, "%s/out", work);
    being_listed = into;
    assert_int_equal(nftw(folder, take_file, 4, FTW_DEPTH | FTW_PHYS), 0);
    being_listed = NULL;
}

static void release_outcome(outcome *result)
{
    hx_buffer_release(&result->out);
    hx_buffer_release(&result->err);
    for (size_t i = 0; i < result->file_count; i++) {
        hx_buffer_release(&result->files[i].bytes);
    }
}

static void become_program(const trial *job, fault_plan plan, outcome *shared)
{
    char line[512], *words[MOST_WORDS] = {0}, *rest = NULL;
    int count = 0;
    (void)snprintf(line, sizeof line, "hexrender %s", job->arguments);
    for (char *word = strtok_r(line, " ", &rest); word != NULL; word = strtok_r(NULL, " ", &rest)) {
        words[count++] = word;
    }
    (void)signal(SIGSEGV, SIG_DFL); /* cmocka's handler would go on with the tests */
    (void)alarm(HANG_SECONDS);
    (void)setenv("TERM", "xterm", 1);
    tzset(); /* the C library keeps what this reads */
    const long before = HEAP_IN_USE;
    planned_fault = plan;
    is_exposed = true;
    const int status = __real_main(count, words);
    shared->calls = counted_calls;
    planned_fault = (fault_plan){0};
    if (threads_started > 0) {
        forget_ended_threads();
    }
    shared->leaked = HEAP_IN_USE - before;
    _exit(status);
}

/* Gives the program's end of a new terminal. */
static int open_terminal(int *own_end)
{
    *own_end = posix_openpt(O_RDWR | O_NOCTTY);
    assert_int_equal(unlockpt(*own_end), 0);
    assert_int_equal(ioctl(*own_end, TIOCSWINSZ, &(struct winsize){24, 80, 0, 0}), 0);
    return open(ptsname(*own_end), O_RDWR | O_NOCTTY);
}

static outcome attempt(const hx_scratch *scratch, const trial *job, const outcome *old,
                       fault_plan plan)
{
    for (size_t i = 0; i < old->file_count; i++) {
        const kept_file *file = &old->files[i];
        hx_scratch_write(scratch, file->name, file->bytes.data, file->bytes.size - 1);
    }
    outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const int out = memfd_create("out", 0), err = memfd_create("err", 0);
    /* Otherwise two threads may write at one offset. */
    assert_int_equal(fcntl(err, F_SETFL, O_APPEND), 0);
    int terminal = -1;
    const int shown = job->attend != NULL ? open_terminal(&terminal) : dup(out);
    const pid_t child = fork();
    if (child == 0) {
        if (chdir(work) == 0 && dup2(shown, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0 &&
            dup2(open(job->input != NULL ? job->input : "/dev/null", O_RDONLY), 0) == 0) {
            become_program(job, plan, shared);
        }
        _exit(127);
    }
    assert_int_equal(close(shown), 0);
    const char *complaint = job->attend != NULL ? job->attend(terminal, child, plan) : NULL;
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(terminal < 0 || close(terminal) == 0);
    outcome result = {.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
                      .calls = shared->calls,
                      .leaked = shared->leaked,
                      .complaint = complaint,
                      .out = drain(out),
                      .err = drain(err)};
    assert_int_equal(munmap(shared, sizeof *shared), 0);
    take_files(&result);
    return result;
}

static bool same_bytes(const hx_buffer *a, const hx_buffer *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

static const kept_file *file_named(const outcome *result, const char *name)
{
    for (size_t i = 0; i < result->file_count; i++) {
        if (strcmp(result->files[i].name, name) == 0) {
            return &result->files[i];
        }
    }
    return NULL;
}

static bool holds(const outcome *result, const kept_file *file)
{
    const kept_file *own = file_named(result, file->name);
    return own != NULL && same_bytes(&own->bytes, &file->bytes);
}

static bool names_the_cause(const hx_buffer *bytes, fault_kind kind)
{
    const char *text = (const char *)bytes->data;
    return strstr(text, strerror(kind == FAULT_DISK ? ENOSPC : ENOMEM)) != NULL ||
           (kind == FAULT_MEMORY && strstr(text, "out of memory") != NULL);
}

/* A whole report, in which a case could not be judged. */
static bool reports_the_lack(const kept_file *file, const outcome *usual)
{
    enum { ENDING_BYTES = 4 };
    const kept_file *whole = file_named(usual, file->name);
    return whole != NULL && names_the_cause(&file->bytes, FAULT_MEMORY) &&
           memcmp(file->bytes.data + file->bytes.size - ENDING_BYTES,
                  whole->bytes.data + whole->bytes.size - ENDING_BYTES, ENDING_BYTES) == 0;
}

/* A walk is saved however it ends, and in real time no two are alike. */
static bool is_whole_recording(const kept_file *file)
{
    const hx_file text = {file->name, {file->bytes.data, file->bytes.size - 1}};
    hx_path *path = NULL;
    const bool is_whole = hx_is_path_name(file->name) &&
                          hx_read_path(&text, &path, NULL) == HX_OK &&
                          text.bytes.data[text.bytes.size - 1] == '\n';
    hx_path_destroy(path);
    return is_whole;
}

/* NULL if nothing is wrong. */
static const char *judge(const trial *job, const outcome *result, const outcome *old,
                         const outcome *usual, fault_kind kind)
{
    const bool refused = result->status == REFUSED;
    if (!refused && result->status != usual->status) {
        return "the status is wrong";
    }
    if (result->leaked > 0) {
        return "memory is leaked";
    }
    if (refused && !names_the_cause(&result->err, kind) && !names_the_cause(&result->out, kind)) {
        return "the cause is not given";
    }
    if (!refused &&
        !(same_bytes(&result->out, &usual->out) && result->file_count == usual->file_count)) {
        return "the output differs, with no error";
    }
    for (size_t i = 0; i < result->file_count; i++) {
        const kept_file *file = &result->files[i];
        const bool may_differ = refused || job->attend != NULL;
        const bool was_cut_off = kind == FAULT_DISK && job->attend != NULL && holds(old, file);
        if (!holds(usual, file) && !was_cut_off && !(may_differ && is_whole_recording(file)) &&
            !(refused && (holds(old, file) || reports_the_lack(file, usual)))) {
            return "a file is neither the old one nor the new";
        }
    }
    for (size_t i = 0; i < old->file_count; i++) {
        const char *name = old->files[i].name;
        if (file_named(result, name) == NULL && file_named(usual, name) != NULL) {
            return "a file is lost";
        }
    }
    return result->complaint;
}

/* Gives the number of runs that went wrong. */
static int fail_each_call(const hx_scratch *scratch, const trial *job, const outcome *old,
                          fault_kind kind, bool lasting)
{
    outcome usual = attempt(scratch, job, old, (fault_plan){.kind = kind});
    if (usual.status != job->status || usual.calls == 0 || usual.leaked > 0 ||
        usual.complaint != NULL) {
        fail_msg("%s: status %d, %ld leaked: %s %s", job->arguments, usual.status, usual.leaked,
                 usual.complaint != NULL ? usual.complaint : "", usual.err.data);
    }
    int faults = 0;
    long refusals = 0;
    const long most = job->attend != NULL ? MOST_QUICK_ATTENDED_RUNS : MOST_QUICK_RUNS;
    const long stride = is_thorough ? 1 : FAULT_STRIDE * (1 + usual.calls / most);
    for (long call = 1; call <= usual.calls; call += stride) {
        outcome result =
            attempt(scratch, job, old, (fault_plan){kind, call, lasting ? LONG_MAX : call});
        const char *fault = judge(job, &result, old, &usual, kind);
        if (fault != NULL) {
            print_error("%s: %s %ld: %s (status %d): %.2000s\n", job->arguments,
                        kind == FAULT_DISK ? "write" : "allocation", call, fault, result.status,
                        result.err.data);
        }
        faults += fault != NULL;
        refusals += result.status == REFUSED;
        release_outcome(&result);
    }
    if (is_thorough) {
        print_message("%5ld calls: %s\n", usual.calls, job->arguments);
    }
    /* A terminal that takes no more has hung up, which is no error. */
    assert_true(refusals > 0 || (job->attend != NULL && kind == FAULT_DISK));
    release_outcome(&usual);
    return faults;
}

static void run_trials(hx_scratch *scratch, const trial *jobs, size_t count)
{
    (void)snprintf(work, sizeof work, "%s/work", scratch->root);
    assert_int_equal(hx_scratch_run(scratch, "mkdir out"), 0);
    int faults = 0;
    for (const trial *job = jobs; job < jobs + count; job++) {
        if (job->preparation != NULL) {
            expect(hx_scratch_run(scratch, job->preparation) == 0, scratch, job->preparation);
        }
        outcome old = {0};
        take_files(&old);
        for (int lasting = 0; lasting <= is_thorough; lasting++) {
            faults += fail_each_call(scratch, job, &old, FAULT_MEMORY, lasting);
            faults += fail_each_call(scratch, job, &old, FAULT_DISK, lasting);
        }
        release_outcome(&old);
    }
    assert_int_equal(faults, 0);
}

int __wrap_main(int argc, char **argv);

static void heed_arguments(int argc, char **argv)
{
    is_thorough = argc > 1 && strcmp(argv[1], "thorough") == 0;
}

#endif

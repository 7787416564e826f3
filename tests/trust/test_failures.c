/* Runs the program's own main once for each allocation and each write, and fails that one. Either
 * the result is as usual, or the program says why not and every file is whole: old or new.
 * A command that makes many calls has an even sample of them failed. With the argument `thorough`,
 * none is skipped, and each is also failed with all those after it. */
#define _GNU_SOURCE /* for memfd_create */
#include <ftw.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "tests/trust/faults.h"
#include "tests/trust/samples.h"

enum { MOST_FILES = 16, MOST_WORDS = 40, NAME_BYTES = 100, HANG_SECONDS = 120, REFUSED = 2 };

enum { MOST_QUICK_RUNS = 100 };

typedef struct trial {
    const char *arguments;   /* parted by spaces; files are written under out/ */
    const char *preparation; /* a shell command, or NULL */
    const char *input;       /* a file for standard input, or NULL */
    int status;
} trial;

typedef struct kept_file {
    char name[NAME_BYTES];
    hx_buffer bytes;
} kept_file;

typedef struct outcome {
    int status;
    long calls, leaked;
    hx_buffer out, err;
    kept_file files[MOST_FILES];
    size_t file_count;
} outcome;

int __real_main(int argc, char **argv);

static bool is_thorough;
static outcome *being_listed;
static char work[PATH_MAX];

static hx_buffer drain(int descriptor)
{
    hx_buffer bytes = {0};
    char part[16384];
    ssize_t got = 0;
    while ((got = pread(descriptor, part, sizeof part, (off_t)bytes.size)) > 0) {
        put_bytes(&bytes, part, (size_t)got);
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
    const long before = HEAP_IN_USE;
    planned_fault = plan;
    const int status = __real_main(count, words);
    shared->leaked = HEAP_IN_USE - before;
    shared->calls = counted_calls;
    _exit(status);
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
    const pid_t child = fork();
    if (child == 0) {
        if (chdir(work) == 0 && dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0 &&
            dup2(open(job->input != NULL ? job->input : "/dev/null", O_RDONLY), 0) == 0) {
            become_program(job, plan, shared);
        }
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    outcome result = {.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
                      .calls = shared->calls,
                      .leaked = shared->leaked,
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

/* NULL if nothing is wrong. */
static const char *judge(const outcome *result, const outcome *old, const outcome *usual,
                         fault_kind kind)
{
    const bool refused = result->status == REFUSED;
    if (!refused && result->status != usual->status) {
        return "the status is wrong";
    }
    if (result->leaked > usual->leaked) {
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
        if (!holds(usual, file) &&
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
    return NULL;
}

/* Gives the number of runs that went wrong. */
static int fail_each_call(const hx_scratch *scratch, const trial *job, const outcome *old,
                          fault_kind kind, bool lasting)
{
    outcome usual = attempt(scratch, job, old, (fault_plan){.kind = kind});
    if (usual.status != job->status || usual.calls == 0) {
        fail_msg("%s: status %d: %s", job->arguments, usual.status, usual.err.data);
    }
    /* The C library keeps a block for each thread that has run. */
    int faults = usual.leaked > 0 && strstr(job->arguments, "--threads 2") == NULL;
    if (faults > 0) {
        print_error("%s: memory is leaked with no fault\n", job->arguments);
    }
    long refusals = 0;
    const long stride = is_thorough ? 1 : FAULT_STRIDE * (1 + usual.calls / MOST_QUICK_RUNS);
    for (long call = 1; call <= usual.calls; call += stride) {
        outcome result =
            attempt(scratch, job, old, (fault_plan){kind, call, lasting ? LONG_MAX : call});
        const char *fault = judge(&result, old, &usual, kind);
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
        print_message("%5ld calls, %ld blocks left: %s\n", usual.calls, usual.leaked,
                      job->arguments);
    }
    assert_true(refusals > 0);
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

#define SMALL " --size 8x3 --threads 1"
#if HX_IS_SANITIZED
#define SOME_THREADS "1" /* the sanitizer itself cannot bear a failure while a thread starts */
#else
#define SOME_THREADS "2"
#endif
#define ONE_EYE " --color 256 --palette default" SMALL
#define SAMPLE(name) "cp \"$CHECKOUT/tests/convert/samples/" name "\" ."
#define OUTDATED(suite) \
    "hexrender golden update " suite " && sed -i 's/8x3/8x3, --pitch, 30/' " suite

static void every_reader(void **state)
{
    static const trial jobs[] = {
        {.arguments = "info cell.snap"},
        {.arguments = "info json.snap --json"},
        {.arguments = "info plan.snap"},
        {.arguments = "info version-1.snapb", .preparation = SAMPLE("version-1.snapb")},
        {.arguments = "info graph.vox"},
        {.arguments = "info model.snap"},
        {.arguments = "info doom.wad"},
        {.arguments = "info udmf.wad --iwad doom.wad"},
        {.arguments = "info yard.tmx"},
        {.arguments = "info yard.tmj"},
        {.arguments = "info boards.sok"},
        {.arguments = "info maze.cub"},
        {.arguments = "info field.map"},
        {.arguments = "--stream --hash" SMALL, .input = "game.jsonl"},
    };
    run_trials(*state, jobs, HX_COUNT(jobs));
}

static void every_output(void **state)
{
    static const trial jobs[] = {
        {.arguments = "plain.txt --ansi=out/a --text=out/b --hash=out/c --report=out/d "
                      "--png out/e.png --narrate=out/f" SMALL,
         .preparation = "echo old >out/a && echo old >out/e.png"},
        {.arguments = "plain.txt --path turn.path --fps 10 --cast out/a --png out/b.png "
                      "--wav out/c" SMALL},
        {.arguments = "plain.txt --frames 0:1 --png out/{frame}.png" SMALL},
        {.arguments = "json.snap --display c64 --png out/a.png --threads 1"},
        {.arguments = "levels --png out/{name}.png --hash --size 8x3 --threads " SOME_THREADS,
         .preparation = "mkdir levels && cp plain.txt model.snap cube.vox levels"},
        {.arguments = "convert plan.snap out/a.snap --force",
         .preparation = "echo old >out/a.snap"},
        {.arguments = "convert graph.vox out/a.snapb"},
        {.arguments = "convert plain.txt - --to json"},
        {.arguments = "generate --seed 1 --rooms 4 out/a.snap"},
    };
    run_trials(*state, jobs, HX_COUNT(jobs));
}

static void every_judge(void **state)
{
    static const trial jobs[] = {
        {.arguments = "diff a.ans b.ans",
         .preparation = "hexrender plain.txt --ansi=a.ans --png a.png" SMALL
                        " && hexrender maze.cub --ansi=b.ans --png b.png" SMALL,
         .status = 1},
        {.arguments = "diff a.png b.png --difference out/a.png", .status = 1},
        {.arguments = "golden update out --threads 1",
         .preparation = "sed s,plain,../plain, suite.yaml >out/suite.yaml && " OUTDATED(
             "out/suite.yaml") " && cp out/a.0.ans out/stale.ans"},
        {.arguments = "golden check --threads 1 suite.yaml --json=out/a --junit out/b "
                      "--html out/c --out out/d",
         .preparation = OUTDATED("suite.yaml"),
         .status = 1},
        {.arguments = "audit dark.snap --write-baseline out/a --json=out/b --junit out/c --html "
                      "out/d" ONE_EYE,
         .preparation = "echo '{\"hexrender\": 1, \"ambient\": 0, \"lantern\": 0, ' '\"grid\": "
                        "{\"map\": [\"#$#\", \"#@#\"]}}' >dark.snap"},
        {.arguments = "audit json.snap --baseline accepted" ONE_EYE,
         .preparation =
             "hexrender audit dark.snap --write-baseline accepted --json=report" ONE_EYE},
        {.arguments = "merge report --junit out/a", .status = 1},
    };
    run_trials(*state, jobs, HX_COUNT(jobs));
}

int __wrap_main(int argc, char **argv);
int __wrap_main(int argc, char **argv)
{
    is_thorough = argc > 1 && strcmp(argv[1], "thorough") == 0;
    const struct CMUnitTest tests[] = {
        SAMPLES_TEST(every_reader),
        SAMPLES_TEST(every_output),
        SAMPLES_TEST(every_judge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

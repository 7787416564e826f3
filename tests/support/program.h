/* Runs the real program, from a shell, in a scratch folder. Whatever goes wrong fails the test. */
#ifndef HX_TESTS_PROGRAM_H
#define HX_TESTS_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* An empty folder, and the last command that was started in it. */
typedef struct hx_scratch {
    char root[64];
    pid_t process;
    int pipe;   /* reads the command's standard output */
    int status; /* its exit status, or 128 plus the signal that ended it */
    char *out;  /* terminated, and so is `err`; both last until the next command */
    size_t out_size;
    char *err;
} hx_scratch;

hx_scratch *hx_scratch_create(void);
/* Removes the folder, and kills a command that is still running. */
void hx_scratch_destroy(hx_scratch *scratch);
void hx_scratch_write(const hx_scratch *scratch, const char *name, const void *data, size_t size);
/* The file's bytes, terminated, for the caller to free. `size` may be NULL. */
char *hx_scratch_read(const hx_scratch *scratch, const char *name, size_t *size);

/* Runs a line of /bin/sh in the folder, and gives its status. In it `hexrender` is the program that
 * $HEXRENDER names and $CHECKOUT is where the test started. Standard input is empty, and the rest
 * of the environment is dropped. */
int hx_scratch_run(hx_scratch *scratch, const char *command);

/* What a command's standard output is. Zeroes give an ordinary pipe. */
typedef struct hx_plumbing {
    unsigned short terminal_columns, terminal_rows; /* a pseudo-terminal of this size */
    bool non_blocking;
    bool controlling; /* the terminal is its standard input too, and sends it signals */
} hx_plumbing;

/* The same in steps. Start a command with `exec` to make `process` the program itself. */
void hx_scratch_start(hx_scratch *scratch, const char *command, hx_plumbing plumbing);
/* Waits for more of `out`. False at its end. */
bool hx_scratch_read_more(hx_scratch *scratch);
/* Reads until `out` holds `text` at or after `from`, and gives the offset just past it. */
size_t hx_scratch_await(hx_scratch *scratch, size_t from, const char *text);
int hx_scratch_finish(hx_scratch *scratch);

#endif

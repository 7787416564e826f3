/* Stands between the program and the system, to fail a chosen allocation or write. The allocator is
 * replaced, so the libraries' calls count too; the rest are wrapped by the linker. */
#ifndef HX_TESTS_TRUST_FAULTS_H
#define HX_TESTS_TRUST_FAULTS_H

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cmd/os/sanitizer.h"

#if HX_IS_SANITIZED
#define REAL(name) __interceptor_##name
size_t __sanitizer_get_current_allocated_bytes(void);
#define HEAP_IN_USE ((long)__sanitizer_get_current_allocated_bytes())
enum { FAULT_STRIDE = 11 }; /* a sanitized process is slow to copy */
#else
#define REAL(name) __libc_##name
#define HEAP_IN_USE ((long)live_blocks)
enum { FAULT_STRIDE = 1 };
#endif

/* The allocator is called before a sanitizer has started. */
#define UNSANITIZED __attribute__((no_sanitize("address", "undefined")))

typedef enum fault_kind { FAULT_NONE, FAULT_MEMORY, FAULT_DISK } fault_kind;

typedef struct fault_plan {
    fault_kind kind;
    long first, last; /* the calls of that kind that fail, counted from 1 */
} fault_plan;

static fault_plan planned_fault;
static atomic_long counted_calls, live_blocks, threads_started;
/* A sanitizer cannot bear a failure of its own calls, as a thread starts or ends. */
static _Thread_local bool is_exposed = !HX_IS_SANITIZED;

UNSANITIZED static bool fails(fault_kind kind)
{
    const long call = is_exposed && kind == planned_fault.kind ? ++counted_calls : 0;
    if (call == 0 || call < planned_fault.first || call > planned_fault.last) {
        return false;
    }
    errno = kind == FAULT_MEMORY ? ENOMEM : ENOSPC;
    return true;
}

void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t nmemb, size_t size);
void *REAL(realloc)(void *ptr, size_t size);
void REAL(free)(void *ptr);

UNSANITIZED static void *counted(void *block)
{
    live_blocks += block != NULL;
    return block;
}

UNSANITIZED void *malloc(size_t size)
{
    return fails(FAULT_MEMORY) ? NULL : counted(REAL(malloc)(size));
}

UNSANITIZED void *calloc(size_t nmemb, size_t size)
{
    return fails(FAULT_MEMORY) ? NULL : counted(REAL(calloc)(nmemb, size));
}

UNSANITIZED void *realloc(void *ptr, size_t size)
{
    if (ptr == NULL) {
        return malloc(size);
    }
    return fails(FAULT_MEMORY) ? NULL : REAL(realloc)(ptr, size);
}

UNSANITIZED void free(void *ptr)
{
    live_blocks -= ptr != NULL;
    REAL(free)(ptr);
}

#define WRAP(type, name, parameters) \
    type __real_##name parameters; \
    type __wrap_##name parameters; \
    type __wrap_##name parameters

/* A disk that fills takes a part of what it is given first. */
WRAP(ssize_t, write, (int descriptor, const void *data, size_t size))
{
    if (descriptor == STDERR_FILENO || planned_fault.kind != FAULT_DISK) {
        return __real_write(descriptor, data, size);
    }
    static _Thread_local bool took_part;
    took_part = !took_part && size > 1;
    return fails(FAULT_DISK) ? -1 : __real_write(descriptor, data, took_part ? size / 2 : size);
}

WRAP(int, open, (const char *name, int flags, ...))
{
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return (flags & O_CREAT) != 0 && fails(FAULT_DISK) ? -1 : __real_open(name, flags, mode);
}

WRAP(int, close, (int descriptor))
{
    const bool was_written = (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY;
    const int result = __real_close(descriptor);
    return was_written && fails(FAULT_DISK) ? -1 : result;
}

WRAP(int, rename, (const char *from, const char *to))
{
    return fails(FAULT_DISK) ? -1 : __real_rename(from, to);
}

WRAP(int, mkdir, (const char *name, mode_t mode))
{
    return access(name, F_OK) != 0 && fails(FAULT_DISK) ? -1 : __real_mkdir(name, mode);
}

typedef struct errand {
    void *(*run)(void *context);
    void *context;
} errand;

static void *run_exposed(void *given)
{
    const errand own = *(errand *)given;
    REAL(free)(given);
    is_exposed = true;
    void *result = own.run(own.context);
    is_exposed = false;
    return result;
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*run)(void *), void *context))
{
    errand *given = REAL(malloc)(sizeof *given);
    *given = (errand){run, context};
    threads_started++;
    is_exposed = !HX_IS_SANITIZED;
    const int failure = __real_pthread_create(thread, attributes, run_exposed, given);
    is_exposed = true;
    if (failure != 0) {
        REAL(free)(given);
    }
    return failure;
}

static void *do_nothing(void *context)
{
    return context;
}

/* The C library keeps the stacks of ended threads, each with a block of the heap, until they take
 * more than 40 MiB. */
static void forget_ended_threads(void)
{
    pthread_attr_t vast;
    pthread_t thread;
    if (pthread_attr_init(&vast) != 0 || pthread_attr_setstacksize(&vast, 41 << 20) != 0 ||
        __real_pthread_create(&thread, &vast, do_nothing, NULL) != 0 ||
        pthread_join(thread, NULL) != 0) {
        abort();
    }
    (void)pthread_attr_destroy(&vast);
}

#endif

#define _DEFAULT_SOURCE /* for MAP_ANONYMOUS */
#include "cmd/os/mapping.h"

#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

static _Thread_local volatile sig_atomic_t lost;

static void patch_with_zeroes(int number, siginfo_t *fault, void *context)
{
    (void)context;
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *start = (char *)fault->si_addr - (uintptr_t)fault->si_addr % page;
    lost = 1;
    if (fault->si_code != BUS_ADRERR ||
        mmap(start, page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) ==
            MAP_FAILED) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

void *hx_mapping_create(int descriptor, size_t size)
{
    const struct sigaction action = {.sa_sigaction = patch_with_zeroes, .sa_flags = SA_SIGINFO};
    void *data = sigaction(SIGBUS, &action, NULL) == 0
                     ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                     : MAP_FAILED;
    return data != MAP_FAILED ? data : NULL;
}

void hx_mapping_destroy(void *data, size_t size)
{
    (void)munmap(data, size);
}

bool hx_mapping_take_loss(void)
{
    const bool was_lost = lost != 0;
    lost = 0;
    return was_lost;
}

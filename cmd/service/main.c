/* hexrender-serve, which `hexrender serve` runs. */
#include "cmd/commands/commands.h"
#include "cmd/os/descriptor.h"
#include "cmd/os/machine.h"
#include "cmd/os/signals.h"
#include "cmd/service/front.h"
#include "cmd/service/json.h"
#include "cmd/service/kinds.h"
#include "render/base/fixed.h"
#include "render/base/hash.h"

#include <arpa/inet.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* Beside one for each thread, for pictures of other sizes. */
enum { SPARE_STANDS = 2 };

typedef union address {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
} address;

static const char *address_text(const hx_service_options *options)
{
    return options->address == NULL || strcmp(options->address, "localhost") == 0
               ? "127.0.0.1"
               : options->address;
}

static hx_status read_address(const hx_service_options *options, address *place, bool *is_local,
                              hx_error *err)
{
    const uint16_t port = htons((uint16_t)options->port);
    place->four = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = port};
    if (inet_pton(AF_INET, address_text(options), &place->four.sin_addr) == 1) {
        *is_local = ntohl(place->four.sin_addr.s_addr) >> 24 == 127;
        return HX_OK;
    }
    place->six = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = port};
    if (inet_pton(AF_INET6, address_text(options), &place->six.sin6_addr) == 1) {
        *is_local = IN6_IS_ADDR_LOOPBACK(&place->six.sin6_addr);
        return HX_OK;
    }
    return hx_fail(err, HX_ERROR_USAGE, "--address takes one such as 127.0.0.1 or ::1, not \"%s\"",
                   options->address);
}

static hx_status listen_at(const hx_service_options *options, address *place, int *listener,
                           hx_error *err)
{
    const bool is_six = place->any.sa_family == AF_INET6;
    socklen_t size = is_six ? sizeof place->six : sizeof place->four;
    *listener = socket(place->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (*listener < 0 ||
        setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(*listener, &place->any, size) != 0 || listen(*listener, SOMAXCONN) != 0 ||
        getsockname(*listener, &place->any, &size) != 0) {
        return hx_fail(err, HX_ERROR_IO, "cannot listen at %s, port %lld: %s; see --port",
                       address_text(options), (long long)options->port, strerror(errno));
    }
    return HX_OK;
}

/* The URL goes to standard output, for a script that asked for any free port. */
static hx_status announce(const hx_service_options *options, const address *place, hx_error *err)
{
    const bool is_six = place->any.sa_family == AF_INET6;
    char url[96];
    (void)snprintf(url, sizeof url, is_six ? "http://[%s]:%u/\n" : "http://%s:%u/\n",
                   address_text(options),
                   ntohs(is_six ? place->six.sin6_port : place->four.sin_port));
    if (!hx_write_all(STDOUT_FILENO, url, strlen(url)) && options->port == 0) {
        return hx_fail_system(err, "standard output", "write the address");
    }
    if (isatty(STDERR_FILENO)) {
        hx_say("open that address for the workbench; Ctrl-C stops the service");
    }
    return HX_OK;
}

/* Before there are threads, which inherit the mask. */
static hx_status watch_for_stop(int *stop, hx_error *err)
{
    sigset_t set;
    (void)sigemptyset(&set);
    (void)sigaddset(&set, SIGTERM);
    (void)sigaddset(&set, SIGINT);
    (void)pthread_sigmask(SIG_BLOCK, &set, NULL);
    *stop = signalfd(-1, &set, 0);
    return *stop >= 0 ? HX_OK : hx_fail_system(err, "the service", "watch for signals");
}

/* Another build may draw otherwise, whatever its version says. */
static uint64_t find_edition(void)
{
    struct stat info;
    const int64_t built = stat("/proc/self/exe", &info) == 0 ? info.st_mtime : hx_clock_now();
    return hx_hash_bytes(HX_VERSION, sizeof HX_VERSION, (uint64_t)built);
}

/* Otherwise each burst of answers is given back to the system, and the next is paged in afresh. */
static void keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
    (void)mallopt(M_TRIM_THRESHOLD, 16 << 20);
    (void)mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

static hx_status serve(hx_front *front, const hx_options *options, hx_error *err)
{
    const hx_service_options *service = &options->service;
    if (options->operands.count > 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "serve takes no scene; to serve a folder, use --root %s",
                       options->operands.items[0].text);
    }
    const int32_t threads = options->given[HX_OPTION_THREADS]
                                ? options->renderer.threads
                                : hx_clamp(hx_processor_count(), 2, HX_MAX_THREADS);
    address place;
    bool is_local = false;
    int listener = -1, stop = -1;
    *front = (hx_front){.options = service, .edition = find_edition()};
    json_object_seed(0);
    hx_json_watch_memory();
    keep_freed_memory();
    HX_TRY(read_address(service, &place, &is_local, err));
    HX_TRY(hx_guard_set_up(&front->guard, service, is_local, err));
    HX_TRY(hx_root_enter(service->root != NULL ? service->root : ".", &hx_served_kinds, err));
    HX_TRY(watch_for_stop(&stop, err));
    HX_TRY(hx_cache_create((size_t)service->cache_mib << 20, hx_import_memory(&options->import),
                           (size_t)threads + SPARE_STANDS, &front->cache, err));
    HX_TRY(hx_crew_start(threads, &front->crew, err));
    HX_TRY(listen_at(service, &place, &listener, err));
    HX_TRY(hx_front_open(front, listener, err));
    const hx_status status = announce(service, &place, err);
    if (status == HX_OK) {
        hx_front_run(front, stop);
    }
    hx_front_close(front);
    return status;
}

int main(int argc, char **argv)
{
    hx_reserve_standard_streams();
    hx_signals_ignore_write_failures();
    hx_error err;
    hx_front front = {0};
    hx_options options = hx_options_defaults();
    hx_status status =
        hx_options_parse(&options, HX_GROUP_SERVE | HX_GROUP_MEMORY, argc, argv, &err);
    if (status == HX_OK) {
        status = serve(&front, &options, &err);
    }
    const hx_exit result = hx_conclude(status, &err);
    if (!hx_crew_stop(front.crew)) {
        /* Nobody is waiting for that work, and it writes no file. */
        _exit((int)result);
    }
    hx_cache_destroy(front.cache);
    hx_options_release(&options);
    return (int)result;
}

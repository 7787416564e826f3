#include "cmd/os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

void hx_reserve_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

/* Whether the call that just failed is worth repeating. Another program that shares a descriptor
 * can make it non-blocking at any time. */
static bool wait_to_retry(int descriptor, short events)
{
    if (errno != EAGAIN) {
        return errno == EINTR;
    }
    struct pollfd wanted = {.fd = descriptor, .events = events};
    return poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

bool hx_write_all(int descriptor, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, (const char *)data + done, size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (!wait_to_retry(descriptor, POLLOUT)) {
            return false;
        }
    }
    return true;
}

ssize_t hx_read_some(int descriptor, void *data, size_t size)
{
    for (;;) {
        const ssize_t got = read(descriptor, data, size);
        if (got >= 0 || !wait_to_retry(descriptor, POLLIN)) {
            return got;
        }
    }
}

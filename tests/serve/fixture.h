/* The real service on a loopback port of its own, a folder for it, and a plain client. */
#ifndef HX_TESTS_SERVE_FIXTURE_H
#define HX_TESTS_SERVE_FIXTURE_H

#include "tests/cli/fixture.h"

#include "formats/buffer.h"
#include "render/base/error.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* Not a measure of speed: it only turns a hang into a failure. */
enum { PATIENCE_SECONDS = 120 };

typedef struct served {
    hx_scratch *files; /* its folder is the root; ../ is outside */
    hx_scratch *server;
    uint16_t port;

    /* The last answer. */
    int status;
    hx_buffer received;
    const char *head, *body; /* both terminated */
    size_t size;
    bool is_whole;
} served;

typedef struct words {
    char text[2048];
} words;

static inline words words_of(const char *format, ...) HX_PRINTF(1);
static inline words words_of(const char *format, ...)
{
    words result;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static inline void shell(served *site, const char *command)
{
    expect(hx_scratch_run(site->files, command) == 0, site->files, command);
}

/* `prefix` may set variables. */
static inline served *serve_with(void **state, const char *prefix, const char *options)
{
    served *site = *state;
    hx_scratch_start(site->server,
                     words_of("%s exec hexrender serve --root %s/work --port 0 %s", prefix,
                              site->files->root, options)
                         .text,
                     (hx_plumbing){0});
    const size_t port = hx_scratch_await(site->server, 0, "http://127.0.0.1:");
    (void)hx_scratch_await(site->server, port, "/\n");
    site->port = (uint16_t)strtol(site->server->out + port, NULL, 10);
    return site;
}

static inline served *serve(void **state, const char *options)
{
    return serve_with(state, "", options);
}

/* A sanitizer's report, or any other word on standard error, fails the test. */
static inline void expect_clean_end(served *site)
{
    expect(hx_scratch_finish(site->server) == 0 && said_only(site->server, NULL), site->server,
           "serve");
}

static inline void signal_server(const served *site, int number)
{
    assert_int_equal(kill(site->server->process, number), 0);
}

static inline void stop(served *site)
{
    signal_server(site, SIGTERM);
    expect_clean_end(site);
}

static inline int set_up_site(void **state)
{
    served *site = hx_allocate(NULL, 1, sizeof *site);
    *site = (served){.files = furnished_scratch(), .server = hx_scratch_create()};
    *state = site;
    return 0;
}

static inline int tear_down_site(void **state)
{
    served *site = *state;
    hx_scratch_destroy(site->server);
    hx_scratch_destroy(site->files);
    hx_buffer_release(&site->received);
    hx_release(NULL, site);
    return 0;
}

#define SERVE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_site, tear_down_site)

/* ---- The client ------------------------------------------------------------------------------ */

static inline void say(int line, const char *text)
{
    assert_int_equal(send(line, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

static inline int dial(const served *site, const char *text)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(site->port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int line = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct timeval patience = {PATIENCE_SECONDS, 0};
    assert_int_equal(setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    assert_int_equal(connect(line, (const struct sockaddr *)&address, sizeof address), 0);
    say(line, text);
    return line;
}

/* `headers` each end in CRLF. */
static inline int begin_request(const served *site, const char *method, const char *target,
                                const char *headers)
{
    return dial(site,
                words_of("%s %s HTTP/1.1\r\n%sConnection: close\r\n%s\r\n", method, target,
                         strstr(headers, "Host:") == NULL ? "Host: localhost\r\n" : "", headers)
                    .text);
}

static inline void join_chunks(served *site, char *body)
{
    const char *end = body + site->size;
    site->size = 0;
    site->is_whole = false;
    for (char *next = body; next < end && !site->is_whole;) {
        const size_t length = strtoul(next, &next, 16);
        if (next + length + 4 > end) {
            break;
        }
        memmove(body + site->size, next + 2, length);
        site->size += length;
        site->is_whole = length == 0;
        next += length + 4;
    }
    body[site->size] = '\0';
}

/* Reads to the end and hangs up. Gives the status, or 0 if there was no answer. */
static inline int hear(served *site, int line)
{
    char block[16384];
    site->received.size = 0;
    for (ssize_t got = 0; (got = read(line, block, sizeof block)) > 0;) {
        assert_int_equal(hx_buffer_append(&site->received, block, (size_t)got, NULL), HX_OK);
    }
    assert_int_equal(close(line), 0);
    assert_int_equal(hx_buffer_append(&site->received, "", 1, NULL), HX_OK);
    char *text = (char *)site->received.data, *gap = strstr(text, "\r\n\r\n");
    site->head = site->body = text;
    site->size = 0;
    if (gap == NULL) {
        return site->status = 0;
    }
    gap[2] = '\0';
    site->body = gap + 4;
    site->size = site->received.size - 1 - (size_t)(site->body - text);
    site->is_whole = true;
    if (strstr(text, "Transfer-Encoding: chunked") != NULL) {
        join_chunks(site, gap + 4);
    }
    return site->status = (int)strtol(text + strlen("HTTP/1.1 "), NULL, 10);
}

static inline int get_with(served *site, const char *target, const char *headers)
{
    return hear(site, begin_request(site, "GET", target, headers));
}

static inline int get(served *site, const char *target)
{
    return get_with(site, target, "");
}

static inline int post(served *site, const char *target, const char *body)
{
    const int line =
        begin_request(site, "POST", target, words_of("Content-Length: %zu\r\n", strlen(body)).text);
    (void)send(line, body, strlen(body), MSG_NOSIGNAL);
    return hear(site, line);
}

static inline void expect_answer(const served *site, const char *asked, int status,
                                 const char *part)
{
    if (site->status != status || strstr(site->body, part) == NULL) {
        fail_msg("%s: expected %d and \"%s\"\n%s%.600s", asked, status, part, site->head,
                 site->body);
    }
    if (status >= 400 && strstr(site->head, "Content-Type: application/json") == NULL) {
        fail_msg("%s: the error is not JSON\n%s", asked, site->head);
    }
}

static inline void expect_get(served *site, const char *target, int status, const char *part)
{
    (void)get(site, target);
    expect_answer(site, target, status, part);
}

/* The last answer is what the command prints. */
static inline void expect_as_printed(served *site, const char *command)
{
    (void)hx_scratch_run(site->files, command);
    expect_answer(site, command, 200, "");
    expect(site->is_whole && site->size > 0 && site->size == site->files->out_size &&
               memcmp(site->body, site->files->out, site->size) == 0,
           site->files, command);
}

static inline long metric(served *site, const char *name)
{
    const words line = words_of("\nhexrender_%s ", name);
    expect_get(site, "/metrics", 200, line.text);
    return strtol(strstr(site->body, line.text) + strlen(line.text), NULL, 10);
}

static inline void nap(long milliseconds)
{
    (void)nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

static inline void await_metric(served *site, const char *name, long value)
{
    for (int tries = 0; metric(site, name) != value; tries++) {
        if (tries > 25 * PATIENCE_SECONDS) {
            fail_msg("%s never became %ld:\n%s", name, value, site->body);
        }
        nap(10);
    }
}

#endif

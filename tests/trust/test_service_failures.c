/* The service, when an allocation or a write fails. Each answer is as usual, or says that memory
 * ran out, or is plainly broken off; and asked again, the service answers as usual. */
#define _GNU_SOURCE /* for memfd_create */
#include "tests/trust/trials.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/syscall.h>

/* libmicrohttpd writes with these two. */
ssize_t send(int fd, const void *buf, size_t n, int flags)
{
    return fails(FAULT_DISK) ? -1 : sendto(fd, buf, n, flags, NULL, 0);
}

ssize_t sendmsg(int fd, const struct msghdr *message, int flags)
{
    return fails(FAULT_DISK) ? -1 : syscall(SYS_sendmsg, fd, message, flags);
}

#define POSTED "{\"hexrender\": 1, \"import\": \"maze.cub\"}"

static const char *const targets[] = {
    "/render/plain.txt?size=8x3&format=png",
    "/render/plain.txt?size=8x3&path=turn.path&frames=0:1&fps=1000",
    "/render/plain.txt?format=narrate",
    "/render?size=8x3&format=report",
    "/cell/plain.txt?size=8x3&cell=4,1",
    "/walk/plain.txt?move=0,0.5",
    "/walk/road.snapb?move=0,0.5",
    "/render/road.snapb?size=8x3&quality=low&open=a",
    "/info/road.snapb",
    "/audit/json.snap?size=8x3&color=256&palette=default",
    "/scenes",
    "/options",
    "/health",
};

typedef struct answer {
    bool is_whole;
    long status;
    hx_buffer text; /* terminated */
    hx_bytes body;  /* in chunks, if it was sent so */
} answer;

static answer ask(uint16_t port, const char *target)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const char *body = strncmp(target, "/render?", strlen("/render?")) == 0 ? POSTED : "";
    const int line = socket(AF_INET, SOCK_STREAM, 0);
    answer got = {0};
    if (connect(line, (const struct sockaddr *)&address, sizeof address) == 0) {
        (void)dprintf(line,
                      "%s %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                      "Content-Length: %zu\r\n\r\n%s",
                      body[0] != '\0' ? "POST" : "GET", target, strlen(body), body);
        while (read_more(line, &got.text)) {
        }
    }
    assert_int_equal(close(line), 0);
    put_bytes(&got.text, "", 1);
    const char *head = (const char *)got.text.data, *gap = strstr(head, "\r\n\r\n");
    if (gap != NULL) {
        const char *length = strstr(head, "Content-Length: ");
        got.status = strtol(strchr(head, ' '), NULL, 10);
        got.body = (hx_bytes){(const uint8_t *)gap + 4, got.text.size - 5 - (size_t)(gap - head)};
        got.is_whole = length != NULL ? strtoul(strchr(length, ' '), NULL, 10) == got.body.size
                                      : strstr(gap, "\r\n0\r\n\r\n") != NULL;
    }
    return got;
}

static answer usual_answers[HX_COUNT(targets)];

static bool is_usual(const answer *got, size_t index)
{
    const hx_bytes usual = usual_answers[index].body;
    return got->is_whole && got->status == 200 && got->body.size == usual.size &&
           memcmp(got->body.data, usual.data, usual.size) == 0;
}

/* With no memory at all, not even the reason can be given. An audit gives it in its report. */
static bool is_honest(const answer *got)
{
    return !got->is_whole || (got->status == 500 && got->body.size == 0) ||
           ((got->status == 500 || strstr((const char *)got->text.data, "\"broken\": 1") != NULL) &&
            names_the_cause(&got->text, FAULT_MEMORY));
}

static const char *check_answer(uint16_t port, size_t index, fault_plan plan)
{
    answer got = ask(port, targets[index]);
    if (plan.first == 0) {
        hx_buffer_release(&usual_answers[index].text);
        usual_answers[index] = got;
        return is_usual(&got, index) ? NULL : targets[index];
    }
    const char *complaint = is_usual(&got, index) || is_honest(&got) ? NULL : "an answer is false";
    if (complaint == NULL && !is_usual(&got, index) && plan.first == plan.last) {
        hx_buffer_release(&got.text);
        got = ask(port, targets[index]);
        complaint = is_usual(&got, index) ? NULL : "the service does not recover";
    }
    if (complaint != NULL) {
        print_error("%s: %ld %.300s\n", targets[index], got.status, got.body.data);
    }
    hx_buffer_release(&got.text);
    return complaint;
}

static const char *visit(int terminal, pid_t service, fault_plan plan)
{
    hx_buffer url = {0};
    bool is_listening = true;
    while (is_listening && (url.size == 0 || url.data[url.size - 1] != '\n')) {
        is_listening = read_more(terminal, &url);
    }
    const char *complaint = NULL;
    for (size_t i = 0; is_listening && complaint == NULL && i < HX_COUNT(targets); i++) {
        const long port = strtol(strrchr(text_of(&url), ':') + 1, NULL, 10);
        complaint = check_answer((uint16_t)port, i, plan);
    }
    assert_true(!is_listening || kill(service, SIGTERM) == 0);
    hx_buffer_release(&url);
    return complaint;
}

static void every_endpoint(void **state)
{
    static const char paged[] =
        "hexrender: 1\n"
        "player: {at: [9, 9, 1]}\n"
        "doors: [{id: a, at: [500, 9, 1]}]\n"
        "voxels:\n"
        "  size: [1024, 32, 32]\n"
        "  boxes: [{from: [0, 0, 0], to: [1024, 32, 1], material: stone}]\n";
    static const trial job = {
        .arguments = "--port 0 --threads 1 --memory 1 --root served",
        .preparation = "mkdir served && cp plain.txt json.snap maze.cub turn.path served && "
                       "hexrender convert road.snap served/road.snapb",
        .attend = visit};
    hx_scratch_write(*state, "road.snap", paged, strlen(paged));
    run_trials(*state, &job, 1);
    for (size_t i = 0; i < HX_COUNT(targets); i++) {
        hx_buffer_release(&usual_answers[i].text);
    }
}

int __wrap_main(int argc, char **argv)
{
    heed_arguments(argc, argv);
    (void)signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {SAMPLES_TEST(every_endpoint)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

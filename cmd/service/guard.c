#include "cmd/service/guard.h"

#include "cmd/os/input.h"
#include "formats/text.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define TOKEN_VARIABLE "HEXRENDER_TOKEN"

static hx_status set_token(hx_guard *guard, hx_bytes text, const char *origin, hx_error *err)
{
    text = hx_without_bom(text);
    while (text.size > 0 && isspace(text.data[text.size - 1])) {
        text.size--;
    }
    bool is_good = text.size >= HX_SHORTEST_TOKEN && text.size <= HX_LONGEST_TOKEN;
    for (size_t i = 0; is_good && i < text.size; i++) {
        is_good = isgraph(text.data[i]) != 0;
        guard->token[i] = (char)text.data[i];
    }
    return is_good ? HX_OK
                   : hx_fail(err, HX_ERROR_USAGE,
                             "%s: a token is %d to %d ASCII characters, with no space", origin,
                             HX_SHORTEST_TOKEN, HX_LONGEST_TOKEN);
}

static hx_status read_token(hx_guard *guard, const char *name, hx_error *err)
{
    hx_input input;
    hx_status status = hx_input_read(name, HX_INPUT_ANY, &input, err);
    if (status == HX_OK) {
        status = set_token(guard, (hx_bytes){input.data, input.size}, hx_input_label(name), err);
    }
    hx_input_release(&input);
    return status;
}

hx_status hx_guard_set_up(hx_guard *guard, const hx_service_options *options, bool is_local,
                          hx_error *err)
{
    *guard = (hx_guard){.options = options, .is_local = is_local};
    const char *token = getenv(TOKEN_VARIABLE);
    if (options->token_file != NULL) {
        return read_token(guard, options->token_file, err);
    }
    if (token != NULL) {
        return set_token(guard, (hx_bytes){(const uint8_t *)token, strlen(token)}, TOKEN_VARIABLE,
                         err);
    }
    /* Another name means a proxy, through which other machines can come. */
    return is_local && options->hosts.count == 0
               ? HX_OK
               : hx_fail(err, HX_ERROR_USAGE,
                         "--%s lets other machines in, so it needs a token: give --token-file or "
                         "set " TOKEN_VARIABLE,
                         is_local ? "allow-host" : "address");
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Another site can point a name of its own at this machine, but it cannot own a number. */
static bool is_our_name(const hx_guard *guard, const char *name)
{
    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, name, &four) == 1) {
        return !guard->is_local || ntohl(four.s_addr) >> 24 == 127;
    }
    if (inet_pton(AF_INET6, name, &six) == 1) {
        return !guard->is_local || IN6_IS_ADDR_LOOPBACK(&six);
    }
    bool is_ours = strcasecmp(name, "localhost") == 0;
    for (size_t i = 0; i < guard->options->hosts.count; i++) {
        is_ours = is_ours || strcasecmp(name, guard->options->hosts.items[i]) == 0;
    }
    return is_ours;
}

/* Any port will do, since a tunnel may change it. */
static bool is_our_host(const hx_guard *guard, const char *host)
{
    const bool is_bracketed = host[0] == '[';
    const char *start = host + is_bracketed;
    const size_t length = strcspn(start, is_bracketed ? "]" : ":");
    char name[256] = "";
    if (length >= sizeof name || (is_bracketed && start[length] != ']')) {
        return false;
    }
    memcpy(name, start, length);
    const char *port = start + length + is_bracketed;
    return (port[0] == '\0' ||
            (port[0] == ':' && port[1 + strspn(port + 1, "0123456789")] == '\0')) &&
           is_our_name(guard, name);
}

/* `url` is an Origin or a Referer, or NULL. */
static bool is_from_elsewhere(const char *url, const char *host)
{
    if (url == NULL) {
        return false;
    }
    const char *site = strstr(url, "://");
    const size_t length = strlen(host);
    return site == NULL || strcspn(site + 3, "/") != length ||
           strncasecmp(site + 3, host, length) != 0;
}

static bool is_from_other_site(struct MHD_Connection *connection, const char *host)
{
    const char *site = header(connection, "Sec-Fetch-Site");
    return (site != NULL && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0) ||
           is_from_elsewhere(header(connection, MHD_HTTP_HEADER_ORIGIN), host) ||
           is_from_elsewhere(header(connection, MHD_HTTP_HEADER_REFERER), host);
}

/* It takes as long however much of the token is right. */
static bool bears_token(const hx_guard *guard, const char *credentials)
{
    static const char scheme[] = "Bearer ";
    if (credentials == NULL || strncasecmp(credentials, scheme, sizeof scheme - 1) != 0) {
        return false;
    }
    char given[sizeof guard->token] = "";
    credentials += sizeof scheme - 1;
    memcpy(given, credentials, strnlen(credentials, sizeof given));
    volatile unsigned difference = 0;
    for (size_t i = 0; i < sizeof given; i++) {
        difference |= (uint8_t)(given[i] ^ guard->token[i]);
    }
    return difference == 0;
}

void hx_guard_check(const hx_guard *guard, struct MHD_Connection *connection, bool is_public,
                    hx_call *call)
{
    const char *host = header(connection, MHD_HTTP_HEADER_HOST);
    if (host == NULL) {
        hx_call_refuse(call, MHD_HTTP_BAD_REQUEST, "a request needs a Host header");
    } else if (!is_our_host(guard, host)) {
        hx_call_refuse(call, MHD_HTTP_FORBIDDEN,
                       "the service does not answer to that Host; see --allow-host");
    } else if (is_from_other_site(connection, host)) {
        hx_call_refuse(call, MHD_HTTP_FORBIDDEN,
                       "the service does not answer other sites' pages; type its address instead");
    } else if (!is_public && guard->token[0] != '\0' &&
               !bears_token(guard, header(connection, MHD_HTTP_HEADER_AUTHORIZATION))) {
        hx_call_refuse(call, MHD_HTTP_UNAUTHORIZED,
                       "send the token as Authorization: Bearer TOKEN");
    }
}

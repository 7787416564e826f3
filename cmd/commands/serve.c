/* serve: hands over to a program of its own, since libmicrohttpd would slow every other start. */
#include "cmd/commands/commands.h"
#include "cmd/os/paths.h"

#include <unistd.h>

#define SERVICE "hexrender-serve"

hx_exit hx_command_serve(hx_options *options)
{
    static const char *const places[] = {SERVICE, "../libexec/hexrender/" SERVICE};
    hx_file_name program = {""}, service;
    hx_error err;
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) < 0) {
        return hx_conclude(hx_fail_system(&err, SERVICE, "be found"), &err);
    }
    for (size_t i = 0; i < HX_COUNT(places); i++) {
        if (hx_file_name_beside(program.text, places[i], &service, NULL) == HX_OK &&
            access(service.text, F_OK) == 0) {
            (void)execv(service.text, options->words);
            return hx_conclude(hx_fail_system(&err, service.text, "run"), &err);
        }
    }
    hx_say("serve needs " SERVICE
           " beside %s, or in ../libexec/hexrender from there; `make` builds it",
           program.text);
    return HX_EXIT_ERROR;
}

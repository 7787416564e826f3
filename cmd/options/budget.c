#include "cmd/options/budget.h"

#include "formats/text.h"
#include "render/base/error.h"

#include <stdio.h>
#include <string.h>

enum { HIGHEST_CAP = 100000000 };

static hx_status set_cap(char *setting, hx_budget *budget, hx_error *err)
{
    static const char *const names[] = {"sectors", "walls", "sprites", "commands", "work", NULL};
    int32_t *const caps[] = {&budget->sectors, &budget->walls, &budget->sprites, &budget->commands,
                             &budget->work};
    char *number = setting + strcspn(setting, "=");
    if (*number != '\0') {
        *number++ = '\0';
    }
    const int32_t cap = hx_find_word(names, setting);
    if (cap < 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "--budget caps sectors, walls, sprites, commands and work, as in "
                       "--budget=%s=50, and not \"%s\"",
                       hx_nearest_word(names, setting), setting);
    }
    int64_t value = 0;
    if (!hx_parse_integer(number, &value) || value < 1 || value > HIGHEST_CAP) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "--budget=%s= takes a whole number from 1 to %d, not \"%s\"", setting,
                       HIGHEST_CAP, number);
    }
    *caps[cap] = (int32_t)value;
    return HX_OK;
}

hx_status hx_budget_parse(const char *text, hx_budget *budget, hx_error *err)
{
    *budget = hx_budget_small();
    for (bool more = strcmp(text, "-") != 0; more;) {
        const size_t length = strcspn(text, ",");
        char setting[64];
        if (length >= sizeof setting) {
            return hx_fail(err, HX_ERROR_USAGE, "--budget has no cap \"%.40s...\"", text);
        }
        (void)snprintf(setting, sizeof setting, "%.*s", (int)length, text);
        HX_TRY(set_cap(setting, budget, err));
        more = text[length] != '\0';
        text += length + 1;
    }
    return HX_OK;
}

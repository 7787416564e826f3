/* describe NAME <NAME.in >NAME */
#include "packaging/describe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*describe)(void);
} texts[] = {
    {"hexrender.1", hx_describe_for_manual},
    {"hexrender.bash", hx_describe_for_bash},
    {"hexrender.zsh", hx_describe_for_zsh},
    {"hexrender.fish", hx_describe_for_fish},
};

/* Copies standard input, with the description in place of the line that asks for it. */
static void fill(void (*describe)(void))
{
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        if (strstr(line, "@TABLES@") != NULL) {
            describe();
        } else {
            (void)fputs(line, stdout);
        }
    }
    free(line);
}

static bool describe_as(const char *name)
{
    if (strcmp(name, "scene.schema.json") == 0) {
        return hx_describe_scenes();
    }
    for (size_t i = 0; i < HX_COUNT(texts); i++) {
        if (strcmp(name, texts[i].name) == 0) {
            fill(texts[i].describe);
            return true;
        }
    }
    (void)fputs("usage: describe NAME <packaging/NAME.in\n", stderr);
    return false;
}

int main(int argc, char **argv)
{
    const bool described = describe_as(argc == 2 ? argv[1] : "");
    return described && fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}

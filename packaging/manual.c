/* The commands and options of the manual page. */
#include "packaging/describe.h"

#include "cmd/options/values.h"

#include <stdio.h>
#include <string.h>

/* Writes up to a newline, and gives what follows that. */
static const char *put_words(const char *text)
{
    for (; *text != '\n' && *text != '\0'; text++) {
        printf("%s%c", *text == '-' || *text == '\\' ? "\\" : "", *text);
    }
    return *text == '\n' ? text + 1 : text;
}

static void put_lines(const char *text)
{
    while (*text != '\0') {
        text += strspn(text, " ");
        printf("%s", *text == '.' || *text == '\'' ? "\\&" : "");
        text = put_words(text);
        putchar('\n');
    }
}

/* A line of usage is a call, and may go on after two spaces to say what that does. */
static void describe_call(const char *line)
{
    char call[128];
    (void)snprintf(call, sizeof call, "%.*s", (int)strcspn(line, "\n"), line);
    char *gap = strstr(call, "  ");
    if (gap != NULL) {
        *gap++ = '\0';
    }
    puts(gap != NULL ? ".TP\n.B" : ".B");
    put_lines(call);
    put_lines(gap != NULL ? gap : "");
}

static void describe_command(const hx_command *command)
{
    printf(".SS %s\n", command->name);
    for (const char *line = command->usage; *line != '\0'; line = strchr(line, '\n') + 1) {
        describe_call(line + strlen("Usage: "));
    }
    puts(".PP");
    put_lines(command->description);
}

static void describe_option(const hx_option *option)
{
    const hx_value_text values = hx_option_values(option);
    printf(".TP\n\\fB\\-\\-");
    put_words(option->name);
    printf("\\fR%s\\fI", option->value_is_optional ? "[=" : values.text[0] != '\0' ? " " : "");
    put_words(values.text);
    printf("\\fR%s\n", option->value_is_optional ? "]" : "");
    put_lines(option->help);
}

static void describe_group(const hx_option_heading *heading)
{
    const size_t title_size = strcspn(heading->text, "\n");
    printf(".SS %.*s\nFor", (int)title_size - 1, heading->text);
    const char *separator = "";
    for (size_t i = 0; i < HX_COMMAND_COUNT; i++) {
        if ((hx_commands[i].option_groups & heading->group) != 0) {
            printf("%s \\fB%s\\fR", separator, hx_commands[i].name);
            separator = ",";
        }
    }
    puts(".");
    put_lines(heading->text + title_size + (heading->text[title_size] != '\0'));
    for (size_t id = 0; id < HX_OPTION_COUNT; id++) {
        if ((hx_option_table[id].group & heading->group) != 0) {
            describe_option(&hx_option_table[id]);
        }
    }
}

void hx_describe_for_manual(void)
{
    puts(".SH COMMANDS");
    for (size_t i = 0; i < HX_COMMAND_COUNT; i++) {
        describe_command(&hx_commands[i]);
    }
    puts(".SH OPTIONS");
    for (const hx_option_heading *heading = hx_option_headings; heading->text != NULL; heading++) {
        describe_group(heading);
    }
}

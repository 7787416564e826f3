#include "cmd/commands/play/screenreader_words.h"

#include "formats/text.h"
#include "render/base/memory.h"

#include <stdio.h>
#include <string.h>

const char *const hx_command_help[] = {
    "To walk a metre: forward, back, step left, step right, north, east, south or west",
    "Add a number to go farther, as in forward 5",
    "To turn: left, right, around, or face and a point of the compass",
    "To travel: explore, or go and something you have found, as in go key",
    "To ask: look, where, threats, exits, loot, doors or items",
    "Walk into a door to open it, and onto loot to take it",
    "At an exit, type leave",
    "Also: wait, again, repeat and quit",
    "For short: f, b, n, e, s, w, l for look, t for threats, x for explore, g for again",
    NULL};

/* Each is a word and its other spellings. */
static const struct meaning {
    const char *words[5];
    hx_typed_kind kind;
    hx_order order;
} meanings[] = {
    {{"forward", "f", "ahead", "forwards"}, HX_TYPED_ORDER, {.verb = HX_VERB_STEP}},
    {{"back", "b", "backward", "backwards"}, HX_TYPED_ORDER, {.verb = HX_VERB_STEP, .quarters = 2}},
    {{"north", "n"}, HX_TYPED_ORDER, {.verb = HX_VERB_STEP, .by_compass = true}},
    {{"east", "e"}, HX_TYPED_ORDER, {.verb = HX_VERB_STEP, .quarters = 1, .by_compass = true}},
    {{"south", "s"}, HX_TYPED_ORDER, {.verb = HX_VERB_STEP, .quarters = 2, .by_compass = true}},
    {{"west", "w"}, HX_TYPED_ORDER, {.verb = HX_VERB_STEP, .quarters = 3, .by_compass = true}},
    {{"right"}, HX_TYPED_ORDER, {.verb = HX_VERB_TURN, .quarters = 1}},
    {{"around", "round"}, HX_TYPED_ORDER, {.verb = HX_VERB_TURN, .quarters = 2}},
    {{"left"}, HX_TYPED_ORDER, {.verb = HX_VERB_TURN, .quarters = 3}},
    {{"wait", "z"}, HX_TYPED_ORDER, {.verb = HX_VERB_WAIT}},
    {{"explore", "x"}, HX_TYPED_ORDER, {.verb = HX_VERB_EXPLORE}},
    {{"leave"}, HX_TYPED_ORDER, {.verb = HX_VERB_LEAVE}},
    {{"look", "l"}, HX_TYPED_ORDER, {.verb = HX_VERB_LOOK}},
    {{"where"}, HX_TYPED_ORDER, {.verb = HX_VERB_WHERE}},
    {{"threats", "t"}, HX_TYPED_ORDER, {.verb = HX_VERB_THREATS}},
    {{"exits"}, HX_TYPED_ORDER, {.verb = HX_VERB_EXITS}},
    {{"loot"}, HX_TYPED_ORDER, {.verb = HX_VERB_LOOT}},
    {{"doors"}, HX_TYPED_ORDER, {.verb = HX_VERB_DOORS}},
    {{"items", "i", "inventory"}, HX_TYPED_ORDER, {.verb = HX_VERB_ITEMS}},
    {{"again", "g"}, HX_TYPED_AGAIN, {0}},
    {{"repeat"}, HX_TYPED_REPEAT, {0}},
    {{"help", "h", "?"}, HX_TYPED_HELP, {0}},
    {{"quit", "q"}, HX_TYPED_QUIT, {0}},
};

/* Words that go before a direction or a name. */
static const char *const walking[] = {"go", "travel", "step", "move", "walk", NULL};
static const char *const turning[] = {"turn", "face", NULL};
static const char *const fillers[] = {"to", "the", "a", "an", "list", NULL};

typedef struct words {
    char text[HX_LONGEST_COMMAND + 1];
    const char *items[HX_LONGEST_COMMAND / 2 + 2]; /* ending in NULL */
} words;

static void split(const char *line, words *found)
{
    size_t count = 0;
    *found = (words){0};
    for (size_t i = 0; line[i] != '\0'; i++) {
        const bool is_ending = strchr(".!?", line[i]) != NULL && count > 0 &&
                               line[i + strspn(line + i, ".!? \t\r")] == '\0';
        if (strchr(" \t\r", line[i]) == NULL && !is_ending) {
            found->text[i] =
                (char)(line[i] >= 'A' && line[i] <= 'Z' ? line[i] - 'A' + 'a' : line[i]);
            if (i == 0 || found->text[i - 1] == '\0') {
                found->items[count++] = &found->text[i];
            }
        }
    }
}

static const struct meaning *meaning_of(const char *word)
{
    for (size_t i = 0; word != NULL && i < HX_COUNT(meanings); i++) {
        if (hx_find_word(meanings[i].words, word) >= 0) {
            return &meanings[i];
        }
    }
    return NULL;
}

static bool is_direction(const struct meaning *meaning)
{
    return meaning != NULL && meaning->kind == HX_TYPED_ORDER &&
           meaning->order.verb <= HX_VERB_TURN;
}

static const char *const *after_fillers(const char *const *next)
{
    while (next[0] != NULL && next[1] != NULL && hx_find_word(fillers, *next) >= 0) {
        next++;
    }
    return next;
}

static hx_typed mistake(const char *advice, const char *word)
{
    hx_typed typed = {.kind = HX_TYPED_MISTAKE};
    (void)snprintf(typed.text, sizeof typed.text, "%s%s", advice, word);
    return typed;
}

static hx_typed unknown(const char *word)
{
    const char *names[HX_COUNT(meanings) + 3] = {walking[0], turning[0]};
    for (size_t i = 0; i < HX_COUNT(meanings); i++) {
        names[i + 2] = meanings[i].words[0];
    }
    return mistake("No such command. Try help, or ", hx_nearest_word(names, word));
}

static hx_typed journey_to(const char *const *next)
{
    hx_typed typed = {HX_TYPED_ORDER, {.verb = HX_VERB_GO}, ""};
    for (size_t used = 0; *next != NULL; next++) {
        used += (size_t)snprintf(typed.text + used, sizeof typed.text - used, "%s%s",
                                 used > 0 ? " " : "", *next);
    }
    return typed;
}

static hx_typed with_the_rest(hx_typed typed, const char *const *rest)
{
    static const char *const units[] = {"m",     "metre",  "metres",  "meter", "meters",
                                        "steps", "second", "seconds", NULL};
    const hx_verb verb = typed.order.verb;
    if (typed.kind != HX_TYPED_ORDER || *rest == NULL || verb > HX_VERB_WAIT) {
        return typed;
    }
    if (verb == HX_VERB_TURN) {
        return mistake("A turn takes no number. To go sideways, type step left or step right", "");
    }
    int64_t count = 0;
    if (!hx_parse_integer(rest[0], &count) || count < 1 || count > HX_MOST_REPEATS ||
        (rest[1] != NULL && (hx_find_word(units, rest[1]) < 0 || rest[2] != NULL))) {
        return mistake("Only a whole number, from 1 to 100, can follow that", "");
    }
    typed.order.count = (int32_t)count;
    return typed;
}

hx_typed hx_understand(const char *line)
{
    if (strlen(line) > HX_LONGEST_COMMAND) {
        return mistake("That is too long for a command", "");
    }
    words found;
    split(line, &found);
    const char *const *next = after_fillers(found.items);
    if (*next == NULL) {
        return (hx_typed){0};
    }
    const bool walks = hx_find_word(walking, *next) >= 0, turns = hx_find_word(turning, *next) >= 0;
    next = walks || turns ? after_fillers(next + 1) : next;
    const struct meaning *meaning = meaning_of(*next);
    if ((walks && *next == NULL) || (turns && !is_direction(meaning))) {
        return mistake(walks ? "Say where, as in go north or go exit"
                             : "Say which way, as in turn left or face north",
                       "");
    }
    if (walks && !is_direction(meaning)) {
        return journey_to(next);
    }
    if (meaning == NULL) {
        return unknown(*next);
    }
    hx_typed typed = {meaning->kind, meaning->order, ""};
    typed.order.verb = walks ? HX_VERB_STEP : turns ? HX_VERB_TURN : typed.order.verb;
    typed.order.count = 1;
    return with_the_rest(typed, next + 1);
}

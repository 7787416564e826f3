/* A player that has nothing but the printed lines. It includes no header of the product's. It maps
 * the floor as it walks, a metre at a time, and heads for the keys and the exit that it hears of.
 */
#ifndef HX_TESTS_NARRATE_BOT_H
#define HX_TESTS_NARRATE_BOT_H

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 256, CELLS = SIDE * SIDE, NOWHERE = -1 };
static const int steps[4] = {SIDE, 1, -SIDE, -1}; /* north, east, south, west */

typedef enum cell { UNKNOWN, OPEN, TRODDEN, SOLID, LOCKED, THREAT } cell;

typedef struct bot {
    unsigned char cells[CELLS];
    int at, facing, heading;
    cell sides[4];
    int key, exit; /* about where they are */
    bool is_at_exit;
    /* For searching. */
    int queue[CELLS];
    short distances[CELLS];
    unsigned char first_steps[CELLS];
} bot;

static inline bool starts(const char *line, const char *words)
{
    return strncmp(line, words, strlen(words)) == 0;
}

static inline void bot_start(bot *self)
{
    memset(self->cells, UNKNOWN, sizeof self->cells);
    self->at = CELLS / 2 + SIDE / 2;
    self->key = self->exit = NOWHERE;
    self->is_at_exit = false;
}

/* Eighths of a turn clockwise from north, or -1. `metres` is 0 if the line gives none. */
static inline int direction_in(const bot *self, const char *line, int *metres)
{
    static const char *const words[] = {" ahead",  " ahead right", " right", " behind right",
                                        " behind", " behind left", " left",  " ahead left"};
    for (const char *next = strchr(line, ' '); next != NULL; next = strchr(next + 1, ' ')) {
        for (int eighth = 0; eighth < 8; eighth++) {
            const size_t length = strlen(words[eighth]);
            if (starts(next, words[eighth]) && (next[length] == ',' || next[length] == '.')) {
                *metres = (int)strtol(next + length + 1, NULL, 10);
                return (eighth + 2 * self->facing) % 8;
            }
        }
    }
    return -1;
}

static inline int place_toward(const bot *self, int eighth, int metres)
{
    const double angle = eighth * atan(1.0);
    return self->at + (int)lround(metres * sin(angle)) + SIDE * (int)lround(metres * cos(angle));
}

/* The first hearing of an answer: where the bot now is. The other lines are told from there. */
static inline void bot_locate(bot *self, const char *line)
{
    static const char *const paces[] = {"North", "East", "South", "West"};
    static const char *const facings[] = {"Facing north.", "Facing east.", "Facing south.",
                                          "Facing west."};
    for (int quarter = 0; quarter < 4; quarter++) {
        if (starts(line, paces[quarter])) {
            self->at += steps[quarter];
            self->facing = quarter;
            self->sides[quarter] = self->sides[(quarter + 2) % 4] = OPEN;
            self->is_at_exit = false;
        } else if (starts(line, facings[quarter])) {
            self->facing = quarter;
            self->sides[0] = self->sides[1] = self->sides[2] = self->sides[3] = OPEN;
        }
    }
    if (starts(line, "Opened") || starts(line, "Unlocked")) {
        self->facing = self->heading;
        self->sides[self->heading] = OPEN;
    }
}

static inline void bot_take_key(bot *self)
{
    self->key = NOWHERE;
    for (int i = 0; i < CELLS; i++) {
        self->cells[i] = self->cells[i] == LOCKED ? OPEN : self->cells[i];
    }
}

static inline void bot_learn(bot *self, const char *line)
{
    int metres = 0;
    const int eighth = direction_in(self, line, &metres);
    const int place = eighth >= 0 ? place_toward(self, eighth, metres) : NOWHERE;
    if (starts(line, "Danger")) {
        self->cells[self->at + steps[self->heading]] = THREAT;
    } else if (starts(line, "Locked:")) {
        self->cells[self->at + steps[self->heading]] = LOCKED;
    } else if (starts(line, "Took") && strstr(line, "key") != NULL) {
        bot_take_key(self);
    } else if (starts(line, "Exit") && strstr(line, " here.") != NULL) {
        self->is_at_exit = true;
    } else if (eighth < 0) {
        return;
    } else if (starts(line, "Threat") && metres == 1) {
        self->cells[place] = THREAT;
    } else if (starts(line, "Key") || starts(line, "Exit")) {
        *(line[0] == 'K' ? &self->key : &self->exit) = place;
    } else if (metres == 0) {
        self->sides[eighth / 2] = starts(line, "Wall") ? SOLID : OPEN;
    }
}

static inline int distance_between(int one, int other)
{
    return abs(one % SIDE - other % SIDE) + abs(one / SIDE - other / SIDE);
}

/* The first step to the best cell that it has not stood on: a near one, and near what it wants. */
static inline int bot_choose_heading(bot *self)
{
    const int lure = self->key != NOWHERE ? self->key : self->exit;
    int count = 0, heading = -1, least = CELLS;
    self->queue[count++] = self->at;
    self->distances[self->at] = 1;
    for (int i = 0; i < count && self->distances[self->queue[i]] < least; i++) {
        const int here = self->queue[i];
        for (int turn = 0; turn < 4 && self->cells[here] == TRODDEN; turn++) {
            const int quarter = (self->facing + turn) % 4, next = here + steps[quarter];
            if (self->distances[next] != 0 ||
                (self->cells[next] != OPEN && self->cells[next] != TRODDEN)) {
                continue;
            }
            self->queue[count++] = next;
            self->distances[next] = (short)(self->distances[here] + 1);
            self->first_steps[next] = i == 0 ? (unsigned char)quarter : self->first_steps[here];
            const int cost =
                self->distances[next] + (lure != NOWHERE ? 2 * distance_between(next, lure) : 0);
            if (self->cells[next] == OPEN && cost < least) {
                least = cost;
                heading = self->first_steps[next];
            }
        }
    }
    for (int i = 0; i < count; i++) {
        self->distances[self->queue[i]] = 0;
    }
    return heading;
}

/* Takes the lines of an answer, and gives the next command. With nowhere left to go, it guesses
 * that it is at the exit. */
static inline const char *bot_reply(bot *self, char *const *lines, size_t count)
{
    static const char *const commands[] = {"north", "east", "south", "west"};
    for (size_t i = 0; i < count; i++) {
        bot_locate(self, lines[i]);
    }
    for (size_t i = 0; i < count; i++) {
        bot_learn(self, lines[i]);
    }
    self->cells[self->at] = TRODDEN;
    for (int quarter = 0; quarter < 4; quarter++) {
        unsigned char *side = &self->cells[self->at + steps[quarter]];
        *side = *side == UNKNOWN ? (unsigned char)self->sides[quarter] : *side;
    }
    self->heading = self->is_at_exit ? -1 : bot_choose_heading(self);
    return self->heading >= 0 ? commands[self->heading] : "leave";
}

#endif

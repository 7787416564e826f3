/* All that a narrator remembers, in its own copies: the scenes may be long gone. */
#ifndef HX_LEVEL_NARRATE_NOTEBOOK_H
#define HX_LEVEL_NARRATE_NOTEBOOK_H

#include "render/level/narrate/percept.h"

/* A later one replaces an earlier one that is still waiting. */
typedef enum hx_news { HX_NO_NEWS, HX_MOVED, HX_NEARER, HX_CHANGED, HX_FRESH, HX_GONE } hx_news;

typedef struct hx_note {
    hx_percept percept; /* as last sensed; it points into the next two */
    char *key, *text;
    hx_awareness awareness, earlier; /* in this moment, and in the one before */
    hx_news news;
    size_t crowd; /* how many others have left the same news for this one to tell */
    hx_micros sensed_time;
    bool is_at_hand, was_told;
    hx_micros told_time;
    hx_vec3 told_at_m;
    hx_fixed farthest_m; /* that it has been from the player since then */
} hx_note;

typedef struct hx_notebook {
    const hx_allocator *allocator;
    HX_ARRAY(hx_note) notes;
    hx_names by_key[HX_THING_KIND_COUNT];
} hx_notebook;

void hx_notebook_init(hx_notebook *book, const hx_allocator *allocator);
void hx_notebook_release(hx_notebook *book);

void hx_note_told(hx_note *note, hx_micros now, hx_fixed distance_m);

typedef bool hx_note_test(const hx_note *note);
bool hx_notebook_holds(const hx_notebook *book, hx_note_test *test);

/* NULL if there is none. A pointer to a note lasts until one is added or the book is tidied. */
hx_note *hx_notebook_find(const hx_notebook *book, hx_thing_kind kind, const char *key);
/* These three fail only if memory is short. */
hx_note *hx_notebook_add(hx_notebook *book, const hx_percept *percept);
bool hx_notebook_rewrite(hx_notebook *book, hx_note *note, const hx_percept *percept);
/* Tears out the notes that `is_spent` picks, once they are most of the book. */
bool hx_notebook_tidy(hx_notebook *book, bool (*is_spent)(const hx_note *note, hx_micros now),
                      hx_micros now);

/* Whether the two would be told in the same words, their places aside. */
bool hx_percepts_match(const hx_percept *one, const hx_percept *other);
/* As strcmp, with NULL first. */
int hx_compare_text(const char *one, const char *other);

#endif

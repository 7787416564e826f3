#include "render/level/narrate/notebook.h"

#include <string.h>

void hx_notebook_init(hx_notebook *book, const hx_allocator *allocator)
{
    *book = (hx_notebook){.allocator = allocator};
    for (size_t kind = 0; kind < HX_COUNT(book->by_key); kind++) {
        book->by_key[kind].allocator = allocator;
    }
}

static void drop_index(hx_notebook *book)
{
    for (size_t kind = 0; kind < HX_COUNT(book->by_key); kind++) {
        hx_names_release(&book->by_key[kind]);
        book->by_key[kind] = (hx_names){.allocator = book->allocator};
    }
}

static void release_note(const hx_notebook *book, const hx_note *note)
{
    hx_release(book->allocator, note->text);
    hx_release(book->allocator, note->key);
}

void hx_notebook_release(hx_notebook *book)
{
    for (size_t i = 0; i < book->notes.count; i++) {
        release_note(book, &book->notes.items[i]);
    }
    hx_release(book->allocator, book->notes.items);
    drop_index(book);
}

void hx_note_told(hx_note *note, hx_micros now, hx_fixed distance_m)
{
    note->news = HX_NO_NEWS;
    note->crowd = 0;
    note->was_told = true;
    note->told_time = now;
    note->told_at_m = note->percept.at_m;
    note->farthest_m = distance_m;
}

bool hx_notebook_holds(const hx_notebook *book, hx_note_test *test)
{
    for (size_t i = 0; i < book->notes.count; i++) {
        if (test(&book->notes.items[i])) {
            return true;
        }
    }
    return false;
}

hx_note *hx_notebook_find(const hx_notebook *book, hx_thing_kind kind, const char *key)
{
    const int32_t index = hx_names_find(&book->by_key[kind], key);
    return index >= 0 ? &book->notes.items[index] : NULL;
}

bool hx_notebook_rewrite(hx_notebook *book, hx_note *note, const hx_percept *percept)
{
    hx_percept copy = *percept;
    hx_remark *remark = &copy.remark;
    const char **texts[] = {&remark->id, &remark->name, &remark->mimics, &remark->tell,
                            &remark->key};
    size_t size = 1;
    for (size_t i = 0; i < HX_COUNT(texts); i++) {
        size += *texts[i] != NULL ? strlen(*texts[i]) + 1 : 0;
    }
    char *next = hx_allocate(book->allocator, size, 1);
    if (next == NULL) {
        return false;
    }
    hx_release(book->allocator, note->text);
    note->text = next;
    for (size_t i = 0; i < HX_COUNT(texts); i++) {
        if (*texts[i] != NULL) {
            size = strlen(*texts[i]) + 1;
            *texts[i] = memcpy(next, *texts[i], size);
            next += size;
        }
    }
    copy.key = note->key;
    note->percept = copy;
    return true;
}

static bool add_to_index(hx_notebook *book, size_t index)
{
    const hx_note *note = &book->notes.items[index];
    return hx_names_set(&book->by_key[note->percept.kind], note->key, (int32_t)index);
}

hx_note *hx_notebook_add(hx_notebook *book, const hx_percept *percept)
{
    if (!HX_PUSH(book->allocator, book->notes, (hx_note){0})) {
        return NULL;
    }
    hx_note *note = &book->notes.items[book->notes.count - 1];
    const size_t size = strlen(percept->key) + 1;
    note->key = hx_allocate(book->allocator, size, 1);
    if (note->key == NULL) {
        return NULL;
    }
    memcpy(note->key, percept->key, size);
    return hx_notebook_rewrite(book, note, percept) && add_to_index(book, book->notes.count - 1)
               ? note
               : NULL;
}

bool hx_notebook_tidy(hx_notebook *book, bool (*is_spent)(const hx_note *note, hx_micros now),
                      hx_micros now)
{
    hx_note *notes = book->notes.items;
    size_t spent = 0;
    for (size_t i = 0; i < book->notes.count; i++) {
        spent += is_spent(&notes[i], now);
    }
    if (2 * spent <= book->notes.count) {
        return true;
    }
    drop_index(book);
    size_t kept = 0;
    bool done = true;
    for (size_t i = 0; i < book->notes.count; i++) {
        if (is_spent(&notes[i], now)) {
            release_note(book, &notes[i]);
        } else {
            notes[kept] = notes[i];
            done = add_to_index(book, kept++) && done;
        }
    }
    book->notes.count = kept;
    return done;
}

int hx_compare_text(const char *one, const char *other)
{
    return one == NULL || other == NULL ? (one != NULL) - (other != NULL) : strcmp(one, other);
}

/* Leads and details are constants, and so are known by their addresses. */
bool hx_percepts_match(const hx_percept *one, const hx_percept *other)
{
    const hx_remark *first = &one->remark, *second = &other->remark;
    return first->lead == second->lead && one->is_lethal == other->is_lethal &&
           memcmp(first->details, second->details, sizeof first->details) == 0 &&
           hx_compare_text(first->name, second->name) == 0 &&
           hx_compare_text(first->mimics, second->mimics) == 0 &&
           hx_compare_text(first->tell, second->tell) == 0 &&
           hx_compare_text(first->key, second->key) == 0;
}

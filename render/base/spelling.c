#include "render/base/spelling.h"

#include <string.h>

#include "render/base/fixed.h"

/* Longer words are compared by their beginnings. */
enum { COMPARED_BYTES = 48 };

int32_t hx_find_word(const char *const *words, const char *word)
{
    for (int32_t i = 0; words[i] != NULL; i++) {
        if (strcmp(words[i], word) == 0) {
            return i;
        }
    }
    return -1;
}

static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool same_letter(char a, char b)
{
    return lower_case(a) == lower_case(b);
}

/* How many letters must be added, dropped, changed or swapped with a neighbour; case is free. */
static int32_t edit_distance(const char *a, const char *b)
{
    const int32_t a_length = (int32_t)strnlen(a, COMPARED_BYTES);
    const int32_t b_length = (int32_t)strnlen(b, COMPARED_BYTES);
    int32_t cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
    for (int32_t i = 0; i <= a_length; i++) {
        for (int32_t j = 0; j <= b_length; j++) {
            int32_t best = i + j;
            if (i > 0 && j > 0) {
                best = hx_min(hx_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                              cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = hx_min(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

/* "rat" is nearer to "cable-rat" than to any other three letters, but not nearer than a slip. */
static int32_t remoteness(const char *candidate, const char *word)
{
    const int32_t edits = 2 * edit_distance(candidate, word);
    const bool is_part = strnlen(word, 3) == 3 && strstr(candidate, word) != NULL;
    return is_part ? hx_min(edits, 3) : edits;
}

const char *hx_nearest_word(const char *const *words, const char *word)
{
    const char *nearest = NULL;
    int32_t least = INT32_MAX;
    for (; *words != NULL; words++) {
        const int32_t distance = remoteness(*words, word);
        if (distance < least) {
            least = distance;
            nearest = *words;
        }
    }
    return nearest;
}

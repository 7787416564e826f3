/* Finding a word in a list, or the one that was meant. */
#ifndef HX_BASE_SPELLING_H
#define HX_BASE_SPELLING_H

#include <stdint.h>

/* The index of `word` in a list that ends in NULL, or -1. */
int32_t hx_find_word(const char *const *words, const char *word);
/* The word of a list that ends in NULL whose spelling is nearest; NULL if the list is empty. */
const char *hx_nearest_word(const char *const *words, const char *word);

#endif

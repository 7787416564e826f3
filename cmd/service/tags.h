/* ETags. */
#ifndef HX_CMD_SERVICE_TAGS_H
#define HX_CMD_SERVICE_TAGS_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct hx_tag {
    char text[20];
} hx_tag;

static inline hx_tag hx_tag_of(uint64_t fingerprint)
{
    hx_tag tag;
    (void)snprintf(tag.text, sizeof tag.text, "\"%016" PRIx64 "\"", fingerprint);
    return tag;
}

/* `tags` is the value of If-None-Match, or NULL. */
static inline bool hx_tag_is_among(uint64_t fingerprint, const char *tags)
{
    return tags != NULL &&
           (strcmp(tags, "*") == 0 || strstr(tags, hx_tag_of(fingerprint).text) != NULL);
}

#endif

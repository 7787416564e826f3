/* What was drawn and what was read, for programs and for people. Everything is streamed, and any
 * name, whatever its bytes, stays valid JSON or one line of harmless text. */
#ifndef HX_FORMATS_REPORT_H
#define HX_FORMATS_REPORT_H

#include "formats/maps.h"

typedef struct hx_drawn_frame {
    const char *label; /* the scene's file */
    const hx_scene *scene;
    const hx_frame *frame;
    const hx_stats *stats; /* a report does without */
    int64_t number;
    hx_time time;
    bool in_sequence;
} hx_drawn_frame;

/* 16 hex digits, two spaces, the label and, in a sequence, the frame's number. */
hx_status hx_write_hash_line(hx_sink sink, const hx_drawn_frame *drawn, hx_error *err);

/* A frame's stages: as a table, or as one line of JSON. */
hx_status hx_write_stats_text(hx_sink sink, const hx_drawn_frame *drawn, hx_error *err);
hx_status hx_write_stats_json(hx_sink sink, const hx_drawn_frame *drawn, hx_error *err);

/* One JSON document: begin, add any number of frames, end. */
typedef struct hx_report {
    hx_sink sink;
    size_t frames;
} hx_report;

hx_status hx_report_begin(hx_report *report, hx_sink sink, hx_error *err);
/* A frame is packed first, which any thread may do, and then added. */
hx_status hx_report_pack_frame(hx_sink sink, const hx_drawn_frame *drawn, hx_error *err);
hx_status hx_report_add(hx_report *report, hx_bytes packed, hx_error *err);
hx_status hx_report_end(hx_report *report, hx_error *err);

hx_status hx_write_info_text(hx_sink sink, const char *label, const hx_scene *scene,
                             const hx_map_names *maps, hx_error *err);
hx_status hx_write_info_json(hx_sink sink, const char *label, const hx_scene *scene,
                             const hx_map_names *maps, hx_error *err);

#endif

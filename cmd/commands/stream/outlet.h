/* A job's outputs, for frames whose scene keeps changing and whose number is not known. */
#ifndef HX_CMD_COMMANDS_STREAM_OUTLET_H
#define HX_CMD_COMMANDS_STREAM_OUTLET_H

#include "cmd/commands/stream/story.h"
#include "cmd/job/job.h"

/* Zero it to start. It must not move. */
typedef struct hx_outlet {
    const char *name; /* of the scene that the stream starts from, or "-" */
    hx_listed_scene listed;
    hx_scene_list list;
    hx_job job;
    bool is_endless;    /* no option says where the frames end */
    bool hears_signals; /* one that ends the program ends the recording first */
    hx_easel easel;
    int64_t drawn; /* how many frames; the easel is never asked to make up for those left out */
    bool eye_moved;

    hx_tape tape;
    hx_transcript transcript;
    hx_narrator *narrator;
    uint32_t cuts;  /* of the page that it last heard */
    int64_t moment; /* the next to hear */
} hx_outlet;

/* Checks the options and claims the outputs. Release the outlet even if this fails. */
hx_status hx_outlet_plan(hx_outlet *outlet, const hx_options *options, bool is_live,
                         hx_claims *claims, hx_error *err);
/* `shows_pictures` becomes whether a terminal gets them. */
hx_status hx_outlet_open(hx_outlet *outlet, const hx_page *page, bool *shows_pictures,
                         hx_error *err);
/* From now on a signal to end leaves the files with what they have had so far. */
void hx_outlet_keep_files_at_a_signal(hx_outlet *outlet);
/* Whether such a signal has come. One to suspend is obeyed here. */
bool hx_outlet_is_interrupted(hx_outlet *outlet);

/* Whether a frame depends on those before it, which must then be drawn too. */
bool hx_outlet_needs_history(const hx_outlet *outlet);
/* Draws the page at `time` as the frame of that number, and writes it if the timeline has it. */
hx_status hx_outlet_draw(hx_outlet *outlet, const hx_page *page, int64_t number, hx_time time,
                         hx_error *err);

/* A stretch of a page's time, in moments: see HX_MOMENTS_A_SECOND. */
typedef struct hx_hearing_span {
    int64_t spoken_from; /* what falls due before this is passed over */
    int64_t last;
    hx_micros shift; /* from the page's time to the soundtrack's */
} hx_hearing_span;

/* Narrates the moments of the span that have not been heard. */
hx_status hx_outlet_hear(hx_outlet *outlet, const hx_page *page, hx_hearing_span span,
                         hx_error *err);
/* Narrates one moment alone. */
hx_status hx_outlet_hear_once(hx_outlet *outlet, const hx_page *page, hx_time time, hx_error *err);
/* Sends on all that has been written. */
hx_status hx_outlet_flush(hx_outlet *outlet, hx_error *err);
/* Says what is left to say, and puts the files in their places. */
hx_status hx_outlet_finish(hx_outlet *outlet, hx_error *err);
void hx_outlet_release(hx_outlet *outlet);

#endif

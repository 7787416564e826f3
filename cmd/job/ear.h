/* The outputs that are heard, --narrate and --wav. They need no frame. */
#ifndef HX_CMD_JOB_EAR_H
#define HX_CMD_JOB_EAR_H

#include "cmd/job/request.h"
#include "cmd/job/writer.h"

/* The scene is observed this often whatever the frame rate, so that the lines never depend on it.
 */
enum { HX_MOMENTS_A_SECOND = 60 };

/* All that there is to hear in a request's frames. Zero it to start. */
typedef struct hx_tape {
    hx_buffer lines;
    HX_ARRAY(hx_cue) cues;
    hx_micros from, to;
    size_t drowned_sounds;
} hx_tape;

static inline bool hx_output_is_heard(hx_option_id id)
{
    return id == HX_OPTION_NARRATE || id == HX_OPTION_WAV;
}

/* Warns of the options for wording, unless `speaker` is given too. */
void hx_warn_of_idle_diction(const hx_options *options, hx_option_id speaker);
/* Refuses what cannot be written, and warns of options that will have no effect. */
hx_status hx_tape_check(const hx_options *options, const hx_timeline *timeline, hx_error *err);
/* Plays the scene from its start. `is_headed` begins the lines with the scene's label. */
hx_status hx_tape_make(hx_tape *tape, const hx_request *request, bool is_headed, hx_error *err);
/* The same in steps: each moment in turn, with no listener if it is to pass unsaid, then the end.
 */
hx_status hx_tape_play(hx_tape *tape, hx_narrator *narrator, const hx_request *request,
                       int64_t moment, const hx_listener *listener, hx_error *err);
hx_status hx_tape_end(hx_tape *tape, hx_narrator *narrator, const hx_request *request,
                      hx_listener listener, hx_error *err);
/* `writer` is open, and of an output that is heard. */
hx_status hx_tape_write(const hx_tape *tape, hx_writer *writer, const char *label, hx_error *err);
void hx_tape_release(hx_tape *tape);

#endif

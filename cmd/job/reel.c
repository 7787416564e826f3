#include "cmd/job/reel.h"

#include "render/base/error.h"

#include <string.h>

static bool is_joined_by_writer(const hx_writer *writer, const hx_reel *reel, int64_t number)
{
    return writer->encoding.follows_on && number == reel->first;
}

static hx_status keep_cells(hx_frame *kept, const hx_frame *frame, hx_error *err)
{
    hx_buffer cells = {0};
    HX_TRY(hx_buffer_append(&cells, frame->cells,
                            (size_t)frame->columns * (size_t)frame->rows * sizeof(hx_cell), err));
    *kept = (hx_frame){.columns = frame->columns,
                       .rows = frame->rows,
                       .depth = frame->depth,
                       .cells = (void *)cells.data};
    HX_TRY(hx_frame_set_display(kept, frame->bitmap.display, err));
    if (frame->bitmap.pixels != NULL) {
        memcpy(kept->bitmap.pixels, frame->bitmap.pixels, hx_bitmap_size(&frame->bitmap));
    }
    return HX_OK;
}

static hx_status add_piece(hx_reel *reel, hx_encoder *encoder, const hx_writer *writer,
                           const hx_drawn_frame *drawn, bool is_last, hx_error *err)
{
    const hx_encoding *encoding = &writer->encoding;
    if (encoding->follows_on && is_last && reel->count > 0 && reel->ends[1].cells == NULL) {
        HX_TRY(keep_cells(&reel->ends[1], drawn->frame, err));
    }
    if (is_joined_by_writer(writer, reel, drawn->number)) {
        if (reel->ends[0].cells == NULL) {
            HX_TRY(keep_cells(&reel->ends[0], drawn->frame, err));
        }
        return is_last ? HX_OK : hx_encoder_resume(encoder, encoding, drawn->frame, err);
    }
    hx_bytes bytes;
    HX_TRY(hx_encoder_encode(encoder, encoding, drawn, &bytes, err));
    HX_TRY(hx_buffer_append(&reel->pieces, &bytes.size, sizeof bytes.size, err));
    return hx_buffer_append(&reel->pieces, bytes.data, bytes.size, err);
}

hx_status hx_reel_make(hx_reel *reel, hx_studio *studio, const hx_job *job,
                       const hx_request *request, int64_t first, int64_t last, hx_error *err)
{
    for (reel->first = first; first + reel->count <= last; reel->count++) {
        hx_drawn_frame drawn;
        HX_TRY(hx_easel_draw(&studio->easel, request, first + reel->count, &drawn, err));
        reel->eye_moved = reel->eye_moved || drawn.frame->eye_moved;
        for (size_t i = 0; i < job->frame_writers; i++) {
            HX_TRY(add_piece(reel, &studio->encoders[i], &job->writers[i], &drawn,
                             drawn.number == last, err));
        }
    }
    return HX_OK;
}

static hx_status join(const hx_reel *reel, hx_writer *writer, const char *scene, hx_error *err)
{
    const hx_drawn_frame first = {.frame = &reel->ends[0], .number = reel->first};
    HX_TRY(hx_writer_add(writer, scene, &first, err));
    return reel->ends[1].cells == NULL
               ? HX_OK
               : hx_encoder_resume(&writer->encoder, &writer->encoding, &reel->ends[1], err);
}

static hx_bytes take_piece(const uint8_t **next)
{
    hx_bytes piece = {*next + sizeof piece.size, 0};
    memcpy(&piece.size, *next, sizeof piece.size);
    *next = piece.data + piece.size;
    return piece;
}

hx_status hx_reel_write(const hx_reel *reel, hx_job *job, const char *scene, hx_error *err)
{
    const uint8_t *next = reel->pieces.data;
    for (int64_t number = reel->first; number < reel->first + reel->count; number++) {
        for (size_t i = 0; i < job->frame_writers; i++) {
            hx_writer *writer = &job->writers[i];
            HX_TRY(is_joined_by_writer(writer, reel, number)
                       ? join(reel, writer, scene, err)
                       : hx_writer_put(writer, scene, number, take_piece(&next), err));
        }
    }
    return HX_OK;
}

void hx_reel_release(hx_reel *reel)
{
    hx_buffer_release(&reel->pieces);
    for (size_t i = 0; i < HX_COUNT(reel->ends); i++) {
        hx_release(NULL, reel->ends[i].cells);
        hx_release(NULL, reel->ends[i].bitmap.pixels);
    }
}

void hx_studio_release(hx_studio *studio)
{
    hx_easel_release(&studio->easel);
    for (size_t i = 0; i < HX_COUNT(studio->encoders); i++) {
        hx_encoder_release(&studio->encoders[i]);
    }
}

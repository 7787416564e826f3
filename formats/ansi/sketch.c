/* Frames within a budget: drafts at a price for each byte, which is tuned until they fit. */
#include "formats/ansi/draft.h"
#include "formats/ansi/encoder.h"
#include "formats/ansi/slide.h"
#include "render/base/error.h"
#include "render/base/memory.h"

enum { FIRST_PRICE = 256, HIGHEST_PRICE = 1 << 15, MOST_DRAFTS = 4, MOST_BYTES_A_CELL = 48 };

struct hx_sketch {
    hx_drafter drafter;
    hx_cell *before; /* what the screen showed before this frame */
    hx_cell *draft;
    size_t debt; /* bytes that recent frames went over by */
    int32_t slides[HX_MAX_ROWS];
};

hx_status hx_sketch_create(int32_t columns, int32_t rows, hx_sketch **sketch, hx_error *err)
{
    const size_t count = (size_t)columns * (size_t)rows;
    hx_sketch *made = hx_allocate(NULL, 1, sizeof *made);
    hx_cell *cells = hx_allocate(NULL, 2 * count, sizeof *cells);
    if (made == NULL || cells == NULL) {
        hx_release(NULL, made);
        hx_release(NULL, cells);
        return hx_fail_memory(err);
    }
    made->before = cells;
    made->draft = cells + count;
    made->drafter.price = FIRST_PRICE;
    hx_roots_init(&made->drafter.roots);
    *sketch = made;
    return HX_OK;
}

void hx_sketch_destroy(hx_sketch *sketch)
{
    if (sketch != NULL) {
        hx_release(NULL, sketch->before);
        hx_release(NULL, sketch);
    }
}

static void make_draft(hx_sketch *sketch, const hx_frame *frame)
{
    /* The top left cell's colours are as good a guess as any, and right for the frame's depth. */
    sketch->drafter.fg = frame->cells[0].fg;
    sketch->drafter.bg = frame->cells[0].bg;
    for (int32_t row = 0; row < frame->rows; row++) {
        const int32_t first = row * frame->columns;
        hx_draft_row(&sketch->drafter, &sketch->before[first], &frame->cells[first],
                     &frame->owners[first], frame->columns, &sketch->draft[first]);
    }
}

/* Cells that are all but right tie at one price, so that either none of them fits or too many do.
 * Bytes that a draft leaves unused put some right, or the picture would never end up exact. */
static void spend(hx_sketch *sketch, const hx_frame *frame, size_t bytes)
{
    size_t cells = bytes / MOST_BYTES_A_CELL + 1;
    for (int32_t i = 0; i < frame->columns * frame->rows && cells > 0; i++) {
        cells -= memcmp(&sketch->draft[i], &frame->cells[i], sizeof *frame->cells) != 0;
        sketch->draft[i] = frame->cells[i];
    }
}

static hx_bytes encode_draft(hx_sketch *sketch, hx_ansi *ansi, const hx_frame *frame)
{
    hx_frame other = *frame;
    other.cells = sketch->before;
    hx_ansi_resume(ansi, &other);
    other.cells = sketch->draft;
    return hx_ansi_screen(ansi, &other);
}

static void slide_rows(hx_sketch *sketch, hx_ansi *ansi, const hx_frame *frame)
{
    for (int32_t row = 0; row < frame->rows; row++) {
        const int32_t first = row * frame->columns;
        sketch->slides[row] = hx_slide_row(&sketch->drafter.roots, &sketch->before[first],
                                           &frame->cells[first], frame->columns);
    }
    ansi->slides = sketch->slides;
}

/* Goes only half the way, since cells that are put off make the next frame larger. */
static int64_t next_price(int64_t price, size_t size, size_t budget)
{
    const int64_t excess = hx_clamp_wide((int64_t)(size * 256 / (budget + 1)), 0, 1024);
    return hx_clamp_wide((price * (256 + excess) >> 9) + (size > budget), 1, HIGHEST_PRICE);
}

static bool is_near_enough(hx_bytes bytes, size_t budget)
{
    return bytes.size - bytes.size / 5 <= budget;
}

static hx_bytes encode_within(hx_sketch *sketch, hx_ansi *ansi, const hx_frame *frame,
                              hx_sketch_terms terms)
{
    memcpy(sketch->before, ansi->shown,
           (size_t)frame->columns * (size_t)frame->rows * sizeof *ansi->shown);
    hx_bytes bytes = hx_ansi_screen(ansi, frame);
    if (is_near_enough(bytes, terms.budget)) {
        return bytes;
    }
    hx_drafter *drafter = &sketch->drafter;
    drafter->depth = frame->depth;
    drafter->has_blocks = terms.glyphs == HX_GLYPHS_UNICODE && frame->depth <= HX_COLOR_256;
    if (terms.fills_width) {
        slide_rows(sketch, ansi, frame);
    }
    for (int draft = 0; draft < MOST_DRAFTS && !is_near_enough(bytes, terms.budget); draft++) {
        make_draft(sketch, frame);
        bytes = encode_draft(sketch, ansi, frame);
        drafter->price = next_price(drafter->price, bytes.size, terms.budget);
    }
    if (bytes.size < terms.budget / 2) {
        spend(sketch, frame, terms.budget - bytes.size);
        bytes = encode_draft(sketch, ansi, frame);
    }
    ansi->slides = NULL;
    return bytes;
}

hx_bytes hx_sketch_screen(hx_sketch *sketch, hx_ansi *ansi, const hx_frame *frame,
                          hx_sketch_terms terms)
{
    if (!ansi->started) {
        return hx_ansi_screen(ansi, frame);
    }
    const size_t budget = terms.budget;
    const size_t debt = sketch->debt < budget ? sketch->debt : budget;
    terms.budget -= debt / 4;
    const hx_bytes bytes = encode_within(sketch, ansi, frame, terms);
    sketch->debt = debt + bytes.size > budget ? debt + bytes.size - budget : 0;
    return bytes;
}

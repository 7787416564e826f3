#include "render/post/title.h"

#include <uchar.h>

#include "render/base/hash.h"
#include "render/post/text.h"

/* A cell takes a second to develop, and the right edge starts a second after the left. It holds so
 * little light for the first third of a second that titles in quick succession cannot flash. */
enum { STAGES = 12, FIRST_BLOCK_STAGE = 8, CAPTION_STAGES = 10, MEMO_BITS = 8 };

static const char16_t ramps[2][STAGES + 1] = {u" ··::-=+░▒▓█", u" ..::--==+*#"};

/* From 0, which is blank, to STAGES, which is finished. `lag` is the share of a stage by which this
 * cell is behind its column. */
static int32_t stage_at(const hx_canvas *canvas, hx_fixed seconds, int32_t column, hx_fixed lag)
{
    const hx_fixed start = canvas->inks.style.reduced_motion
                               ? HX_ONE / 2
                               : column * HX_FIXED(0.9) / canvas->frame->columns;
    return hx_clamp(((seconds - start) * (STAGES + 2) + HX_ONE - lag) >> 16, 0, STAGES);
}

/* The world's, unless something has been drawn over it. */
static hx_rgb finished_tone(const hx_canvas *canvas, int32_t column, int32_t row)
{
    const int32_t index = row * canvas->frame->columns + column;
    const hx_cell cell = canvas->frame->cells[index];
    return canvas->depths[index] == 0 ? hx_canvas_tone(canvas, column, row)
                                      : hx_rgb_lerp(HX_CELL_RGB(cell.bg), HX_CELL_RGB(cell.fg),
                                                    hx_glyph_ink(cell.glyph, false));
}

/* With no colour, a cell thickens until it is as dense as it will end. */
static hx_cell plain_cell(const hx_inks *inks, uint16_t finished, int32_t stage)
{
    const uint16_t glyph = ramps[inks->style.glyphs][stage];
    const bool arrived = hx_glyph_ink(finished, false) < hx_glyph_ink(glyph, false);
    return hx_ink_cell(inks, arrived ? finished : glyph, 0, 0, false);
}

static hx_cell tinted_cell(const hx_inks *inks, hx_rgb tone, int32_t stage)
{
    const bool ascii = inks->style.glyphs == HX_GLYPHS_ASCII;
    /* Thin glyphs are drawn brighter than their tone, and blocks in it. */
    const bool thin = ascii || stage < FIRST_BLOCK_STAGE;
    const hx_linear light = hx_linear_from_rgb(tone);
    const hx_rgb ink =
        hx_rgb_from_linear(hx_linear_scale(light, thin ? stage * HX_ONE / 3 : HX_ONE));
    const hx_fixed wash = ascii || !thin ? 0 : hx_max(stage - 3, 0) * HX_FIXED(0.09);
    return hx_ink_cell(inks, ramps[ascii][stage], ink, hx_rgb_lerp(inks->fog, tone, wash), false);
}

/* Neighbours share tones, and finding a palette's nearest colour is slow. Zero it to start. */
typedef struct memo {
    struct remembered {
        uint32_t key;
        hx_cell cell;
    } entries[1 << MEMO_BITS];
} memo;

static hx_cell latent_cell(const hx_inks *inks, memo *known, uint16_t finished, hx_rgb tone,
                           int32_t stage)
{
    if (inks->style.depth == HX_COLOR_NONE) {
        return plain_cell(inks, finished, stage);
    }
    const hx_rgb coarse = tone & 0xF8F8F8;
    const uint32_t key = coarse | (uint32_t)(stage + 1) << 24;
    struct remembered *entry = &known->entries[hx_mix(key) >> (32 - MEMO_BITS)];
    if (entry->key != key) {
        *entry = (struct remembered){key, tinted_cell(inks, coarse, stage)};
    }
    return entry->cell;
}

/* Spaced out, on the film that has yet to come up. */
static void draw_caption(hx_canvas *canvas, hx_fixed seconds, const char *caption)
{
    const hx_frame *frame = canvas->frame;
    hx_text text = {0};
    hx_text_add(&text, canvas, caption);
    hx_text_clip(&text, canvas, frame->columns - 2);
    const int32_t pitch = 2 * text.length <= frame->columns ? 2 : 1;
    const int32_t width = pitch * (text.length - 1) + 1;
    for (int32_t i = 0; i < width; i++) {
        const int32_t column = (frame->columns - width) / 2 + i;
        const uint16_t glyph = i % pitch == 0 ? text.glyphs[i / pitch] : ' ';
        if (stage_at(canvas, seconds, column, 0) < CAPTION_STAGES) {
            hx_screen_cover(canvas, column, frame->rows / 2,
                            hx_ink_cell(&canvas->inks, glyph, 0xFFE8B8, canvas->inks.fog, true));
        }
    }
}

void hx_title_draw(hx_canvas *canvas, hx_micros age, const char *caption)
{
    const hx_frame *frame = canvas->frame;
    const hx_fixed seconds = (hx_fixed)(age * HX_ONE / HX_SECOND);
    const hx_cell blank = hx_ink_cell(&canvas->inks, ' ', 0, canvas->inks.fog, false);
    memo known = {0};
    /* Highlights come up first, and the film has a grain. */
    const hx_fixed longest_lag = 3 * HX_ONE;
    for (int32_t column = 0; column < frame->columns; column++) {
        const bool begun = stage_at(canvas, seconds, column, HX_ONE / 8) > 0;
        if (stage_at(canvas, seconds, column, longest_lag) == STAGES) {
            continue;
        }
        for (int32_t row = 0; row < frame->rows; row++) {
            if (!begun) {
                hx_screen_cover(canvas, column, row, blank);
                continue;
            }
            const hx_rgb tone = finished_tone(canvas, column, row);
            const hx_fixed lag = HX_ONE / 8 + (255 - hx_brightest_byte(tone)) * (HX_ONE / 128) +
                                 (hx_fixed)(hx_mix3(column, row, 0) % (HX_ONE * 7 / 8));
            const int32_t stage = stage_at(canvas, seconds, column, lag);
            if (stage < STAGES) {
                const hx_cell finished = frame->cells[row * frame->columns + column];
                hx_screen_cover(canvas, column, row,
                                latent_cell(&canvas->inks, &known, finished.glyph, tone, stage));
            }
        }
    }
    if (caption != NULL && hx_screen_has_room_for_text(canvas)) {
        draw_caption(canvas, seconds, caption);
    }
}

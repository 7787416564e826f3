/* Line art: the edges that explain a place, as strokes one cell thick. The world's shape alone says
 * which edges those are, and a stroke fades as it grows too small or too slanted, so none of them
 * comes and goes with the way that the samples fall. */
#ifndef HX_LINES_LINES_H
#define HX_LINES_LINES_H

#include "render/canvas/canvas.h"

/* The sides of a cell, as bits. */
enum { HX_LEFT = 1, HX_RIGHT = 2, HX_ABOVE = 4, HX_BELOW = 8 };

enum { HX_LINE_STRENGTHS = 4, HX_EDGE_MEMO_SIZE = 512, HX_DULL_EDGE_BITS = 13 };

typedef struct hx_line_cell {
    int32_t column, row;
    uint8_t links;    /* the sides through which strokes leave */
    uint8_t strength; /* 1 to HX_LINE_STRENGTHS */
} hx_line_cell;

/* A stretch of an edge that has been judged in this frame. */
typedef struct hx_judged_edge {
    int32_t faces; /* 0 if the entry is free */
    hx_box voxels;
    bool matters; /* some eye may see a line there */
} hx_judged_edge;

/* No list can overflow: each has room for every cell. */
typedef struct hx_lines {
    int32_t columns, rows;
    hx_line_cell *cells;
    int32_t count;
    int32_t *index; /* for each cell of the picture, its place in `cells` plus one, or 0 */
    /* It only saves work: judging twice does no harm. */
    union {
        hx_judged_edge edges[HX_EDGE_MEMO_SIZE];
        int32_t sectors[HX_EDGE_MEMO_SIZE]; /* each plus one */
    } judged;
    /* Edges of the world that have no line from any eye, kept from frame to frame: in a detailed
     * model, nearly all are such. */
    uint64_t *dull;
    bool has_dull;
    bool met_horizon; /* an edge ran past the view's reach, and so was not seen whole */
} hx_lines;

/* False if memory is short; release it all the same. */
bool hx_lines_init(hx_lines *lines, const hx_allocator *allocator, int32_t columns, int32_t rows);
void hx_lines_release(hx_lines *lines, const hx_allocator *allocator);

/* Adds to what a cell of the picture has already. */
static inline void hx_lines_add(hx_lines *lines, hx_line_cell cell)
{
    int32_t *place = &lines->index[cell.row * lines->columns + cell.column];
    if (*place == 0) {
        lines->cells[lines->count] = cell;
        *place = ++lines->count;
        return;
    }
    hx_line_cell *listed = &lines->cells[*place - 1];
    listed->links |= cell.links;
    listed->strength = (uint8_t)hx_max(listed->strength, cell.strength);
}

void hx_lines_clear(hx_lines *lines);
/* For when the world has changed. */
void hx_lines_forget(hx_lines *lines);

/* Strokes the edges that lie wherever two surfaces meet in the picture. */
typedef void hx_find_edges(hx_lines *lines, const hx_stage *stage);
hx_find_edges hx_find_edges_baseline, hx_find_edges_avx2;
void hx_lines_draw(const hx_lines *lines, hx_canvas *canvas);

#endif

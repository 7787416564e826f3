/* Line art: the edges that explain a place, traced into strokes one cell thick. */
#ifndef HX_LINES_LINES_H
#define HX_LINES_LINES_H

#include "render/canvas/canvas.h"

/* The sides of a cell, as bits. A diagonal stroke has no sides, and is one of the last two. */
enum { HX_LEFT = 1, HX_RIGHT = 2, HX_ABOVE = 4, HX_BELOW = 8, HX_RISING = 16, HX_FALLING = 32 };

/* A cell that lies just beyond a nearer surface's edge. */
typedef struct hx_edge_cell {
    int32_t column, row;
    int32_t near_sample; /* on the surface whose edge it is */
    uint8_t edges;       /* the sides on which that surface lies */
    uint8_t followed;    /* those of `edges` that a stroke has passed */
    uint8_t links;       /* the sides through which strokes leave */
    bool backlit;        /* what lies beyond the edge is lit */
} hx_edge_cell;

/* No list can overflow: each has room for every cell. */
typedef struct hx_lines {
    int32_t columns, rows;
    hx_edge_cell *cells;
    int32_t count;
    int32_t *index; /* for each cell of the picture, its place in `cells` plus one, or 0 */
} hx_lines;

/* False if memory is short; release it all the same. */
bool hx_lines_init(hx_lines *lines, const hx_allocator *allocator, int32_t columns, int32_t rows);
void hx_lines_release(hx_lines *lines, const hx_allocator *allocator);

/* NULL outside the picture, or if the cell is not listed. */
hx_edge_cell *hx_lines_at(const hx_lines *lines, int32_t column, int32_t row);
/* Lists a cell of the picture, if it is not yet listed. */
hx_edge_cell *hx_lines_add(hx_lines *lines, int32_t column, int32_t row, int32_t near_sample);
void hx_lines_clear(hx_lines *lines);

/* Lists the cells beyond strong silhouettes, row by row. */
typedef void hx_find_edges(hx_lines *lines, const hx_stage *stage);
hx_find_edges hx_find_edges_baseline, hx_find_edges_avx2;
/* Links those that line up into strokes. */
void hx_lines_join(hx_lines *lines);
void hx_lines_draw(const hx_lines *lines, hx_canvas *canvas);

#endif

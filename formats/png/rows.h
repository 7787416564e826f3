/* Any PNG in, and a plain one out, a row at a time. libpng's longjmp stays behind these calls. */
#ifndef HX_FORMATS_PNG_ROWS_H
#define HX_FORMATS_PNG_ROWS_H

#include "formats/pictures.h"

#include <png.h>

/* Zero either struct to start, and close it whether or not it opened. Neither may move. */
typedef struct hx_png_reader {
    hx_picture_size size;
    bool deep, animated; /* deep: 16 bits a channel */
    const hx_file *file;
    size_t position;
    png_structp png;
    png_infop info;
    uint8_t *pixels; /* one row, or all of an interlaced picture */
    size_t row_bytes;
    int32_t passes, next_row;
    bool is_starved;
    hx_status status;
    hx_error *err;
} hx_png_reader;

/* Reads as far as the pixels. Every later failure is reported through the same `err`. */
hx_status hx_png_reader_open(hx_png_reader *reader, const hx_file *file, hx_error *err);
/* Rows will be RGBA: a byte a channel or, if `deep`, two with the high one first. */
hx_status hx_png_reader_start(hx_png_reader *reader, bool deep);
/* The row lasts until the next call. Reading the last also checks the rest of the file. */
hx_status hx_png_reader_next(hx_png_reader *reader, const uint8_t **row);
void hx_png_reader_close(hx_png_reader *reader);

typedef struct hx_png_writer {
    hx_sink sink;
    png_structp png;
    png_infop info;
    int32_t rows_left;
    bool is_starved;
    hx_status status;
    hx_error *err;
} hx_png_writer;

/* A row is a byte for each pixel, an index into `palette`. The last row ends the file. */
hx_status hx_png_writer_open(hx_png_writer *writer, hx_sink sink, hx_picture_size size,
                             const png_color *palette, int colors, hx_error *err);
hx_status hx_png_writer_add(hx_png_writer *writer, const uint8_t *row);
void hx_png_writer_close(hx_png_writer *writer);

#endif

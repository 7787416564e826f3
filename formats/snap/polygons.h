/* From polygons that touch and nest to the seams between them. */
#ifndef HX_SNAP_POLYGONS_H
#define HX_SNAP_POLYGONS_H

#include "formats/snap/reader.h"

enum {
    HX_MAX_CORNERS = 16384, /* of all polygons together */
    HX_CORNER_GRAIN = HX_ONE / 1024,
    HX_NO_POLYGON = -1,
};

/* In grains. */
typedef struct hx_corner {
    int32_t x, y;
} hx_corner;

typedef struct hx_polygon {
    const hx_node *node; /* for messages */
    size_t first, count; /* in the layout's corners; none if its item is no polygon */
    /* The rest are found. */
    int64_t area;
    hx_corner low, high;
    int32_t parent; /* the smallest that it lies in, or HX_NO_POLYGON */
} hx_polygon;

/* A stretch of one or more polygons' edges. The first of each pair is for its right side. */
typedef struct hx_seam {
    hx_corner from, to;
    int32_t polygons[2]; /* the innermost there, or HX_NO_POLYGON */
    bool is_own[2];      /* it is an edge of that polygon, and does not just lie in it */
} hx_seam;

/* Zero it to start, and release it whatever happens. */
typedef struct hx_polygon_layout {
    HX_ARRAY(hx_corner) corners;
    HX_ARRAY(hx_polygon) polygons;
    HX_ARRAY(hx_seam) seams;
} hx_polygon_layout;

/* Finds the seams and the nesting. Fails if polygons cross, or overlap in part. */
hx_status hx_join_polygons(hx_reader *reader, hx_polygon_layout *layout);
void hx_polygon_layout_release(hx_polygon_layout *layout);

#endif

/* The stages that are compiled for each CPU, and the choice between them. */
#ifndef HX_PIPELINE_KERNELS_H
#define HX_PIPELINE_KERNELS_H

#include "render/display/cells.h"
#include "render/light/lighting.h"
#include "render/lines/lines.h"
#include "render/overlay/skins.h"
#include "render/pixels/dither.h"
#include "render/pixels/relief.h"
#include "render/shade/shading.h"
#include "render/tracer/column/column.h"
#include "render/tracer/portal/portal.h"
#include "render/tracer/tracer.h"

typedef struct hx_stages {
    hx_cast_tile *cast;
    hx_column_fill *fill_columns;
    hx_portal_fill *fill_portals;
    hx_light_tile *light;
    hx_find_edges *find_edges;
    hx_shade_tile *shade;
    hx_display_tile *display;
    hx_find_skins *find_skins;
    hx_tint_skins *tint_skins;
    hx_relief *relief;
    hx_dither *dither;
} hx_stages;

/* For a kernel that is available. */
hx_stages hx_stages_of(hx_kernel kernel);

#endif

/* Skins: the living surfaces of water, gas, glass, grates, crops and moss. They tint the tones
 * before those become cells, and list the glyphs to be laid over the cells afterwards. */
#ifndef HX_OVERLAY_SKINS_H
#define HX_OVERLAY_SKINS_H

#include "render/overlay/pen.h"
#include "render/overlay/spills.h"

/* Patterns are measured in these parts of a metre, and move on ten times a second. */
enum { HX_PATTERN_METRE = 4096, HX_SIXTIETHS_A_BEAT = 6 };

typedef struct hx_skin_glyph {
    int32_t cell;
    hx_rgb ink, ground;
    uint16_t glyph;
    hx_material_id material;
} hx_skin_glyph;

/* A row of HX_ROW_ALIGNMENT cells. */
typedef struct hx_cell_group {
    int16_t column, row;
} hx_cell_group;

/* No list can overflow: each has room for every cell. */
typedef struct hx_skins {
    HX_ARRAY(int32_t) looks;       /* by material: its class, times 2^24, plus its colour */
    int32_t first_moss, last_moss; /* no material outside this range is moss */
    hx_cell_group *groups;         /* those that hold moss or a see-through layer, row by row */
    int32_t group_count;
    hx_skin_glyph *glyphs;
    int32_t glyph_count;
    hx_ivec3 *cables; /* voxels of cable that were seen: some many times, and one a cell at most */
    int32_t cable_count;
    hx_spills spills;
    struct hx_skin_memo *memo;
} hx_skins;

/* False if memory is short; release it all the same. */
bool hx_skins_init(hx_skins *skins, const hx_allocator *allocator, int32_t columns, int32_t rows);
void hx_skins_release(hx_skins *skins, const hx_allocator *allocator);
/* Takes in a new scene's materials. False if memory is short. */
bool hx_skins_learn(hx_skins *skins, const hx_allocator *allocator, const hx_scene *scene);

/* Lists the groups of a traced shot, and forgets the glyphs of the last. */
typedef void hx_find_skins(hx_skins *skins, const hx_stage *stage);
hx_find_skins hx_find_skins_baseline, hx_find_skins_avx2;
/* Needs the whole picture shaded, as water mirrors what stands above it. */
typedef void hx_tint_skins(hx_skins *skins, hx_canvas *canvas);
hx_tint_skins hx_tint_skins_baseline, hx_tint_skins_avx2;
/* All that a display without skins needs of them. */
void hx_skins_find_cables(hx_skins *skins, const hx_samples *samples);
/* Skins leave no depth behind, so that they hide nothing that stands in or behind them. */
void hx_skins_draw(hx_skins *skins, hx_canvas *canvas);

#endif

/* The built-in figures. */
#include <string.h>

#include "render/marks/horde.h"
#include "render/marks/parts.h"

enum {
    FARMER = 1 << HX_OUTFIT_SHIFT,
    BAKER = 2 << HX_OUTFIT_SHIFT,
    PILGRIM = 4 << HX_OUTFIT_SHIFT,
    PORTER = 8 << HX_OUTFIT_SHIFT,
    FIRST = FARMER,
    SECOND = BAKER,
    THIRD = PILGRIM,
    FOURTH = PORTER,
};

static const hx_part townsfolk[] = {
    {{24, 1, 2}, {22, 96, 2}, HX_DYE_LEATHER, PILGRIM},
    {{-16, 84, 9}, {-20, 66, 11}, HX_DYE_DEEP, PORTER},
    {{6, 42, 5}, {7, 8, 4}, HX_DYE_DEEP, LEGS | FARMER | PORTER},
    {{7, 4, 4}, {10, 3, 3}, HX_DYE_LEATHER, LEGS},
    {{0, 50, 11}, {0, 7, 19}, HX_DYE_CLOTH, HX_SQUARE | BAKER | PILGRIM},
    {{13, 71, 5}, {19, 50, 4}, HX_DYE_OWN, ARMS},
    {DISC(20, 45, 4), HX_DYE_SKIN, ARMS},
    {{0, 76, 11}, {0, 38, 13}, HX_DYE_CLOTH, HX_SQUARE},
    {{0, 48, 7}, {0, 16, 10}, HX_DYE_PALE, HX_SQUARE | BAKER},
    {BAR(10, 48, 2), HX_DYE_LEATHER, 0},
    {{0, 89, 10}, {0, 80, 11}, HX_DYE_HAIR, BAKER},
    {{0, 89, 11}, {0, 82, 12}, HX_DYE_CLOTH, PILGRIM},
    {DISC(0, 90, 10), HX_DYE_HAIR, FARMER | PORTER},
    {DISC(0, 85, 8), HX_DYE_SKIN, 0},
    {{0, 78, 5}, {0, 73, 3}, HX_DYE_HAIR, PORTER},
    {{0, 100, 7}, {0, 93, 9}, HX_DYE_OWN, HX_SQUARE | FARMER},
    {BAR(15, 93, 2), HX_DYE_OWN, FARMER},
    {DISC(4, 86, 1), HX_DYE_BLACK, HX_PAIRED},
};

static const hx_part warden[] = {
    {{0, 74, 14}, {0, 12, 20}, HX_DYE_DEEP, HX_SQUARE},
    {{6, 40, 5}, {8, 7, 4}, HX_DYE_STEEL, LEGS},
    {{8, 3, 3}, {11, 3, 3}, HX_DYE_STEEL, LEGS},
    {{15, 68, 4}, {22, 50, 4}, HX_DYE_STEEL, ARMS},
    {{0, 75, 12}, {0, 48, 9}, HX_DYE_OWN, HX_SQUARE},
    {{0, 48, 9}, {0, 26, 8}, HX_DYE_OWN, HX_SQUARE},
    {BAR(9, 47, 2), HX_DYE_LEATHER, 0},
    {{11, 73, 5}, {16, 71, 5}, HX_DYE_STEEL, HX_PAIRED},
    {{26, 1, 2}, {26, 88, 2}, HX_DYE_LEATHER, 0},
    {{26, 86, 4}, {26, 104, 0}, HX_DYE_STEEL, HX_SQUARE},
    {{-21, 54, 11}, {-21, 34, 4}, HX_DYE_PALE, 0},
    {{-21, 54, 7}, {-21, 37, 2}, HX_DYE_OWN, 0},
    {{0, 96, 3}, {-7, 98, 3}, HX_DYE_OWN, 0},
    {{0, 87, 8}, {0, 82, 7}, HX_DYE_STEEL, 0},
    {BAR(4, 86, 2), HX_DYE_BLACK, 0},
    {{0, 85, 1}, {0, 79, 1}, HX_DYE_BLACK, 0},
};

static const hx_part tinker[] = {
    {{-17, 70, 2}, {-22, 94, 2}, HX_DYE_STEEL, 0},
    {DISC(-23, 96, 3), HX_DYE_AMBER, 0},
    {{-8, 68, 14}, {-10, 46, 14}, HX_DYE_LEATHER, 0},
    {{7, 34, 6}, {9, 9, 5}, HX_DYE_DEEP, LEGS},
    {{9, 4, 4}, {14, 4, 4}, HX_DYE_LEATHER, LEGS},
    {{15, 62, 5}, {24, 44, 4}, HX_DYE_OWN, ARMS},
    {{0, 57, 14}, {0, 42, 16}, HX_DYE_OWN, 0},
    {{0, 60, 7}, {0, 24, 11}, HX_DYE_LEATHER, HX_SQUARE},
    {{24, 36, 2}, {32, 62, 2}, HX_DYE_STEEL, HX_ARM},
    {DISC(33, 65, 6), HX_DYE_STEEL, HX_ARM},
    {{33, 66, 2}, {35, 73, 3}, HX_DYE_NONE, HX_ARM},
    {DISC(25, 41, 4), HX_DYE_SKIN, ARMS},
    {DISC(0, 86, 12), HX_DYE_DEEP, 0},
    {DISC(0, 79, 10), HX_DYE_SKIN, 0},
    {BAR(10, 83, 2), HX_DYE_LEATHER, 0},
    {DISC(5, 83, 4), HX_DYE_BLACK, HX_PAIRED},
    {DISC(5, 83, 2), HX_DYE_PALE, HX_PAIRED},
};

static const hx_part cable_rat[] = {
    {{-45, 28, 7}, {-76, 36, 5}, HX_DYE_STEEL, HX_TAIL},
    {{-76, 36, 5}, {-86, 62, 5}, HX_DYE_STEEL, HX_TAIL},
    {{-86, 62, 5}, {-74, 86, 4}, HX_DYE_STEEL, HX_TAIL},
    {DISC(-73, 88, 7), HX_DYE_AMBER, HX_TAIL},
    {{-36, 58, 8}, {-46, 82, 1}, HX_DYE_DEEP, 0},
    {{-18, 68, 9}, {-24, 95, 1}, HX_DYE_DEEP, 0},
    {{2, 64, 9}, {-2, 90, 1}, HX_DYE_DEEP, 0},
    {{22, 28, 9}, {28, 6, 5}, HX_DYE_DEEP, HX_LEG},
    {{28, 4, 4}, {40, 4, 4}, HX_DYE_PALE, HX_LEG},
    {{-20, 43, 32}, {22, 42, 23}, HX_DYE_OWN, 0},
    {{-26, 26, 16}, {-32, 8, 6}, HX_DYE_DEEP, 0},
    {{-32, 4, 4}, {-12, 4, 4}, HX_DYE_PALE, 0},
    {DISC(34, 75, 14), HX_DYE_OWN, HX_ARM},
    {DISC(35, 75, 8), HX_DYE_PALE, HX_ARM},
    {{45, 48, 19}, {82, 33, 6}, HX_DYE_OWN, HX_ARM},
    {{58, 33, 2}, {78, 27, 2}, HX_DYE_BLACK, HX_ARM},
    {{74, 26, 3}, {73, 16, 2}, HX_DYE_WHITE, HX_ARM},
    {DISC(87, 33, 5), HX_DYE_PALE, HX_ARM},
    {DISC(55, 51, 7), HX_DYE_BLACK, HX_ARM},
    {DISC(56, 51, 4), HX_DYE_AMBER, HX_ARM},
};

/* A pedlar's long coat, over too little body. */
static const hx_part vendric[] = {
    {{5, 24, 2}, {7, 1, 2}, HX_DYE_STEEL, LEGS},
    {{0, 74, 15}, {0, 12, 17}, HX_DYE_DEEP, HX_SQUARE},
    {{10, 66, 7}, {16, 7, 2}, HX_DYE_OWN, HX_PAIRED},
    {{0, 76, 12}, {0, 30, 1}, HX_DYE_BLACK, HX_SQUARE},
    {{8, 72, 5}, {19, 86, 1}, HX_DYE_OWN, HX_PAIRED},
    {{15, 71, 4}, {26, 54, 3}, HX_DYE_OWN, ARMS},
    {{26, 54, 3}, {25, 38, 2}, HX_DYE_OWN, ARMS},
    {{25, 37, 2}, {22, 26, 1}, HX_DYE_WHITE, ARMS},
    {{26, 37, 1}, {29, 27, 1}, HX_DYE_WHITE, ARMS},
    {{0, 85, 7}, {0, 78, 4}, HX_DYE_BLACK, 0},
    {{0, 101, 8}, {0, 91, 6}, HX_DYE_DEEP, HX_SQUARE},
    {BAR(12, 91, 2), HX_DYE_OWN, 0},
    {DISC(4, 85, 2), HX_DYE_WHITE, HX_PAIRED},
    {{0, 52, 2}, {0, 46, 1}, HX_DYE_WHITE, 0},
};

static const hx_part drowned_bell[] = {
    {{0, 60, 2}, {0, 12, 2}, HX_DYE_STEEL, HX_TAIL},
    {DISC(0, 11, 6), HX_DYE_STEEL, HX_TAIL},
    {{27, 28, 3}, {33, 6, 1}, HX_DYE_WEED, ARMS},
    {DISC(0, 92, 8), HX_DYE_DEEP, 0},
    {DISC(0, 93, 4), HX_DYE_NONE, 0},
    {{0, 68, 20}, {0, 52, 23}, HX_DYE_OWN, 0},
    {{0, 50, 23}, {0, 36, 27}, HX_DYE_OWN, HX_SQUARE},
    {{0, 36, 27}, {0, 26, 35}, HX_DYE_OWN, HX_SQUARE},
    {BAR(24, 39, 2), HX_DYE_DEEP, 0},
    {BAR(33, 25, 4), HX_DYE_DEEP, 0},
    {{-12, 83, 3}, {-20, 70, 3}, HX_DYE_WEED, 0},
    {{-20, 70, 3}, {-22, 50, 1}, HX_DYE_WEED, 0},
    {{17, 42, 3}, {19, 20, 1}, HX_DYE_WEED, 0},
    {{6, 64, 4}, {11, 67, 4}, HX_DYE_BLACK, HX_PAIRED},
    {DISC(8, 65, 2), HX_DYE_AMBER, HX_PAIRED},
};

static const hx_part cherub[] = {
    {{12, 56, 7}, {60, 92, 5}, HX_DYE_PALE, ARMS},
    {{16, 54, 7}, {66, 72, 5}, HX_DYE_PALE, ARMS},
    {{16, 50, 7}, {58, 52, 4}, HX_DYE_PALE, ARMS},
    {{16, 48, 6}, {42, 37, 3}, HX_DYE_DEEP, ARMS},
    {{8, 26, 8}, {12, 8, 5}, HX_DYE_OWN, LEGS},
    {{13, 52, 6}, {24, 34, 4}, HX_DYE_OWN, HX_PAIRED},
    {{0, 46, 14}, {0, 34, 15}, HX_DYE_OWN, 0},
    {BAR(11, 25, 4), HX_DYE_DEEP, 0},
    {BAR(6, 85, 14), HX_DYE_DEEP, 0},
    {DISC(0, 75, 17), HX_DYE_OWN, 0},
    {{6, 75, 4}, {10, 78, 3}, HX_DYE_BLACK, HX_PAIRED},
    {DISC(7, 76, 2), HX_DYE_WHITE, HX_PAIRED},
    {BAR(2, 65, 2), HX_DYE_BLACK, 0},
};

/* From behind. */
static const hx_part player[] = {
    {{5, 40, 5}, {6, 6, 4}, HX_DYE_LEATHER, LEGS},
    {{11, 72, 4}, {19, 54, 3}, HX_DYE_DEEP, ARMS},
    {{0, 74, 11}, {0, 26, 16}, HX_DYE_OWN, HX_SQUARE},
    {BAR(7, 73, 6), HX_DYE_OWN, 0},
    {{6, 46, 1}, {9, 27, 1}, HX_DYE_DEEP, HX_PAIRED},
    {{0, 65, 8}, {0, 55, 9}, HX_DYE_LEATHER, 0},
    {BAR(9, 48, 3), HX_DYE_PALE, 0},
    {BAR(4, 80, 4), HX_DYE_DEEP, 0},
    {DISC(0, 89, 9), HX_DYE_DEEP, 0},
    {{0, 91, 7}, {0, 76, 2}, HX_DYE_OWN, 0},
    {{21, 53, 1}, {21, 48, 1}, HX_DYE_STEEL, HX_ARM},
    {{21, 49, 4}, {21, 38, 4}, HX_DYE_LEATHER, HX_ARM | HX_SQUARE},
    {{21, 45, 2}, {21, 42, 2}, HX_DYE_AMBER, HX_ARM},
};

static const hx_part gold[] = {
    {{-8, 62, 8}, {-8, 86, 20}, HX_DYE_LEATHER, HX_SQUARE},
    {{-14, 34, 33}, {-2, 34, 33}, HX_DYE_LEATHER, 0},
    {{-22, 87, 8}, {6, 87, 8}, HX_DYE_OWN, 0},
    {DISC(-8, 92, 8), HX_DYE_PALE, 0},
    {{-18, 67, 4}, {2, 67, 4}, HX_DYE_OWN, 0},
    {BAR(52, 8, 9), HX_DYE_OWN, 0},
    {{22, 18, 12}, {36, 18, 12}, HX_DYE_OWN, 0},
    {{26, 34, 6}, {38, 34, 6}, HX_DYE_PALE, 0},
    {{-44, 18, 6}, {-34, 18, 6}, HX_DYE_PALE, 0},
    {{6, 6, 2}, {22, 6, 2}, HX_DYE_DEEP, 0},
    {{24, 26, 2}, {42, 26, 2}, HX_DYE_DEEP, 0},
};

static const hx_part key[] = {
    {{-20, 50, 7}, {62, 50, 7}, HX_DYE_OWN, 0},
    {{56, 48, 6}, {56, 20, 6}, HX_DYE_OWN, HX_SQUARE},
    {{34, 48, 6}, {34, 26, 6}, HX_DYE_OWN, HX_SQUARE},
    {DISC(-40, 50, 28), HX_DYE_OWN, 0},
    {DISC(-40, 50, 13), HX_DYE_NONE, 0},
};

static const hx_part way_out[] = {
    {DISC(0, 73, 27), HX_DYE_OWN, 0},
    {{0, 73, 27}, {0, 0, 27}, HX_DYE_OWN, HX_SQUARE},
    {DISC(0, 73, 22), HX_DYE_VEIL, 0},
    {{0, 73, 22}, {0, 0, 22}, HX_DYE_VEIL, HX_SQUARE},
    /* Strokes keep the rim whole where it is thinner than a sample. */
    {{24, 2, 2}, {24, 78, 2}, HX_DYE_OWN, HX_PAIRED},
    {{23, 81, 2}, {12, 95, 2}, HX_DYE_OWN, HX_PAIRED},
    {BAR(9, 96, 3), HX_DYE_OWN, 0},
    {BAR(11, 18, 1), HX_DYE_DEEP, 0},
    {BAR(17, 10, 1), HX_DYE_OWN, 0},
    {BAR(29, 2, 2), HX_DYE_PALE, 0},
    {{0, 102, 5}, {0, 93, 3}, HX_DYE_PALE, HX_SQUARE},
};

/* Its outfits are the poses of its flicker. */
static const hx_part flames[] = {
    {{-13, 66, 6}, {-19, 98, 0}, HX_DYE_FLAME, FIRST | SECOND},
    {{-13, 66, 6}, {-13, 90, 0}, HX_DYE_FLAME, THIRD | FOURTH},
    {{14, 62, 6}, {20, 86, 0}, HX_DYE_FLAME, FIRST | FOURTH},
    {{14, 62, 6}, {15, 96, 0}, HX_DYE_FLAME, SECOND | THIRD},
    {{-9, 14, 8}, {-16, 48, 0}, HX_DYE_FLAME, FIRST | THIRD},
    {{-9, 14, 8}, {-8, 40, 0}, HX_DYE_FLAME, SECOND | FOURTH},
    {{7, 22, 8}, {13, 56, 0}, HX_DYE_FLAME, SECOND | THIRD},
    {{7, 22, 8}, {5, 50, 0}, HX_DYE_FLAME, FIRST | FOURTH},
    {{-13, 65, 3}, {-14, 78, 0}, HX_DYE_AMBER, 0},
    {{14, 61, 3}, {16, 74, 0}, HX_DYE_AMBER, 0},
    {{-9, 12, 4}, {-10, 28, 0}, HX_DYE_AMBER, 0},
    {{7, 20, 4}, {8, 38, 0}, HX_DYE_AMBER, 0},
};

static const hx_part halo[] = {{BAR(9, 108, 2), HX_DYE_AMBER, 0}};

static const hx_figure species_figures[] = {
    {"townsfolk", '&', PARTS(townsfolk), UPRIGHT(61, 0, 3), .beat = 30},
    {"warden", 0xA7, 'S', PARTS(warden), UPRIGHT(61, 0, 2), .beat = 30},
    {"tinker", '%', PARTS(tinker), .pivots = {{0, 48, 0}, {15, 62, 7}, {7, 34, 0}}, .beat = 20},
    {"cable-rat", 'r', PARTS(cable_rat),
     .pivots = {{-6, 44, 0}, {30, 46, 8}, {22, 28, 10}, {-45, 28, 14}}, .beat = 8, .side_on = true,
     .tell = HX_TELL_SPARK, .tell_at = {-70, 108, 0}},
    {"vendric", 'V', PARTS(vendric), UPRIGHT(64, 1, 9), .beat = 15, .tell = HX_TELL_GLASS,
     .tell_at = {18, 96, 0}},
    {"drowned-bell", 'O', PARTS(drowned_bell),
     .pivots = {{0, 50, 2}, {27, 28, 12}, {0, 0, 0}, {0, 60, 20}}, .beat = 12,
     .tell = HX_TELL_CLAPPER, .tell_at = {0, 11, 0}},
    {"cherub", 0x2726, 'A', PARTS(cherub), .pivots = {{0, 42, 5}, {12, 54, 20}, {8, 26, 10}},
     .beat = 7},
};

static const struct {
    hx_thing_kind kind;
    hx_figure figure;
} other_figures[] = {
    {HX_THING_PLAYER, {NULL, '@', PARTS(player), UPRIGHT(61, 0, 0), .beat = 8}},
    {HX_THING_LOOT, {NULL, '$', PARTS(gold), .pivots = {{-8, 38, 0}}, .beat = 12}},
    {HX_THING_LOOT, {NULL, 'k', PARTS(key), .pivots = {{-40, 50, 0}}, .beat = 12}},
    {HX_THING_EXIT, {NULL, 0, PARTS(way_out), .pivots = {{0, 55, 0}}, .beat = 12}},
};

static bool is_named(const char *name, const char *wanted)
{
    return name != NULL && strcmp(name, wanted) == 0;
}

static const hx_figure *figure_among(const hx_figure *figures, size_t count,
                                     const hx_species *species, uint32_t glyph)
{
    for (const hx_figure *figure = figures; figure < figures + count; figure++) {
        if (figure->glyph == glyph &&
            (species == NULL || is_named(species->name, figure->species) ||
             is_named(species->mimics, figure->species))) {
            return figure;
        }
    }
    return NULL;
}

const hx_figure *hx_figure_for(hx_thing_kind kind, const hx_species *species, uint32_t glyph)
{
    if (species != NULL) {
        const hx_figure *own =
            figure_among(species_figures, HX_COUNT(species_figures), species, glyph);
        return own != NULL ? own : figure_among(hx_horde, hx_horde_count, species, glyph);
    }
    for (size_t i = 0; i < HX_COUNT(other_figures); i++) {
        const hx_figure *figure = &other_figures[i].figure;
        if (other_figures[i].kind == kind && (figure->glyph == 0 || figure->glyph == glyph)) {
            return figure;
        }
    }
    return kind == HX_THING_LOOT ? figure_among(hx_pickups, hx_pickup_count, NULL, glyph) : NULL;
}

const hx_figure *hx_figure_of_condition(hx_condition condition)
{
    static const hx_figure figures[HX_CURSED + 1] = {
        [HX_BURNING] = {PARTS(flames)}, [HX_BLESSED] = {PARTS(halo)}};
    return &figures[condition];
}

#include "render/marks/horde.h"

#include "render/marks/parts.h"

static const hx_part gunman[] = {
    {{6, 44, 6}, {9, 8, 5}, HX_DYE_DEEP, LEGS},
    {{9, 4, 4}, {13, 4, 4}, HX_DYE_LEATHER, LEGS},
    {{0, 76, 14}, {0, 44, 11}, HX_DYE_OWN, HX_SQUARE},
    {BAR(10, 45, 3), HX_DYE_LEATHER, 0},
    {{14, 73, 6}, {22, 56, 5}, HX_DYE_OWN, HX_PAIRED},
    {{-30, 66, 2}, {-6, 55, 3}, HX_DYE_STEEL, 0},
    {{-8, 56, 4}, {20, 46, 5}, HX_DYE_BLACK, 0},
    {{22, 55, 4}, {14, 49, 4}, HX_DYE_SKIN, 0},
    {{-21, 55, 4}, {-12, 56, 4}, HX_DYE_SKIN, 0},
    {DISC(0, 90, 10), HX_DYE_DEEP, 0},
    {DISC(0, 85, 7), HX_DYE_SKIN, 0},
    {BAR(5, 86, 2), HX_DYE_BLACK, 0},
    {DISC(4, 86, 1), HX_DYE_AMBER, HX_PAIRED},
};

static const hx_part heavy_gunman[] = {
    {{8, 42, 8}, {12, 8, 6}, HX_DYE_DEEP, LEGS},
    {{12, 4, 4}, {17, 4, 4}, HX_DYE_LEATHER, LEGS},
    {{0, 66, 18}, {0, 50, 17}, HX_DYE_OWN, 0},
    {{18, 73, 7}, {27, 52, 6}, HX_DYE_OWN, HX_PAIRED},
    {{-14, 78, 2}, {14, 44, 2}, HX_DYE_AMBER, 0},
    {{26, 50, 5}, {12, 42, 5}, HX_DYE_SKIN, HX_PAIRED},
    {DISC(0, 38, 11), HX_DYE_STEEL, 0},
    {DISC(0, 38, 8), HX_DYE_BLACK, 0},
    {DISC(4, 41, 2), HX_DYE_STEEL, HX_PAIRED},
    {DISC(0, 33, 2), HX_DYE_STEEL, 0},
    {DISC(0, 90, 9), HX_DYE_SKIN, 0},
    {BAR(5, 91, 2), HX_DYE_BLACK, 0},
    {DISC(4, 91, 1), HX_DYE_AMBER, HX_PAIRED},
};

static const hx_part fiend[] = {
    {{7, 42, 6}, {15, 24, 4}, HX_DYE_DEEP, LEGS},
    {{15, 24, 4}, {11, 3, 3}, HX_DYE_DEEP, LEGS},
    {{11, 3, 3}, {19, 2, 1}, HX_DYE_PALE, LEGS},
    {{15, 74, 4}, {26, 92, 0}, HX_DYE_PALE, HX_PAIRED},
    {{0, 76, 15}, {0, 40, 8}, HX_DYE_OWN, HX_SQUARE},
    {{14, 72, 5}, {29, 58, 4}, HX_DYE_OWN, ARMS},
    {{29, 58, 4}, {33, 72, 3}, HX_DYE_OWN, ARMS},
    {DISC(34, 79, 6), HX_DYE_FLAME, HX_ARM},
    {DISC(34, 78, 3), HX_DYE_AMBER, HX_ARM},
    {{-33, 73, 2}, {-38, 85, 0}, HX_DYE_PALE, 0},
    {{5, 92, 3}, {10, 103, 0}, HX_DYE_PALE, HX_PAIRED},
    {{0, 88, 9}, {0, 80, 6}, HX_DYE_OWN, 0},
    {{3, 87, 2}, {6, 89, 2}, HX_DYE_AMBER, HX_PAIRED},
    {BAR(3, 79, 2), HX_DYE_BLACK, 0},
};

static const hx_part biter[] = {
    {{16, 34, 11}, {24, 8, 7}, HX_DYE_DEEP, LEGS},
    {{22, 4, 4}, {33, 4, 4}, HX_DYE_PALE, LEGS},
    {BAR(12, 66, 27), HX_DYE_OWN, 0},
    {{34, 68, 8}, {44, 42, 6}, HX_DYE_DEEP, ARMS},
    {{44, 40, 5}, {38, 26, 1}, HX_DYE_PALE, ARMS},
    {{18, 84, 5}, {34, 100, 0}, HX_DYE_PALE, HX_PAIRED},
    {BAR(7, 46, 17), HX_DYE_BLACK, 0},
    {{4, 62, 4}, {4, 50, 0}, HX_DYE_WHITE, HX_PAIRED},
    {{14, 60, 4}, {13, 49, 0}, HX_DYE_WHITE, HX_PAIRED},
    {{9, 30, 4}, {9, 42, 0}, HX_DYE_WHITE, HX_PAIRED},
    {BAR(12, 27, 4), HX_DYE_OWN, 0},
    {{8, 73, 3}, {16, 78, 3}, HX_DYE_BLACK, HX_PAIRED},
    {DISC(12, 75, 2), HX_DYE_AMBER, HX_PAIRED},
};

static const hx_part skull[] = {
    {{0, 66, 30}, {-4, 110, 0}, HX_DYE_FLAME, 0},
    {{20, 62, 14}, {34, 98, 0}, HX_DYE_FLAME, ARMS},
    {{0, 70, 16}, {2, 96, 0}, HX_DYE_AMBER, 0},
    {DISC(0, 52, 27), HX_DYE_PALE, 0},
    {{0, 34, 17}, {0, 12, 14}, HX_DYE_PALE, HX_SQUARE},
    {DISC(12, 50, 8), HX_DYE_BLACK, HX_PAIRED},
    {DISC(12, 49, 3), HX_DYE_FLAME, HX_PAIRED},
    {{0, 40, 1}, {0, 33, 4}, HX_DYE_BLACK, 0},
    {BAR(11, 22, 3), HX_DYE_BLACK, 0},
    {{5, 25, 2}, {5, 20, 1}, HX_DYE_PALE, HX_PAIRED},
};

static const hx_part maw[] = {
    {{22, 78, 8}, {38, 102, 0}, HX_DYE_PALE, HX_PAIRED},
    {{16, 20, 6}, {24, 0, 1}, HX_DYE_DEEP, ARMS},
    {DISC(0, 52, 41), HX_DYE_OWN, 0},
    {BAR(17, 34, 12), HX_DYE_BLACK, 0},
    {{6, 46, 4}, {6, 35, 0}, HX_DYE_WHITE, HX_PAIRED},
    {{19, 45, 4}, {18, 34, 0}, HX_DYE_WHITE, HX_PAIRED},
    {{12, 22, 4}, {12, 32, 0}, HX_DYE_WHITE, HX_PAIRED},
    {BAR(4, 68, 12), HX_DYE_DEEP, 0},
    {BAR(3, 67, 8), HX_DYE_WHITE, 0},
    {DISC(0, 67, 5), HX_DYE_WEED, 0},
    {{0, 70, 2}, {0, 64, 2}, HX_DYE_BLACK, 0},
};

static const hx_part brute[] = {
    {{8, 44, 8}, {16, 24, 5}, HX_DYE_LEATHER, LEGS},
    {{16, 24, 5}, {12, 6, 4}, HX_DYE_LEATHER, LEGS},
    {{12, 3, 4}, {16, 3, 4}, HX_DYE_BLACK, LEGS},
    {{0, 78, 19}, {0, 44, 10}, HX_DYE_OWN, HX_SQUARE},
    {{18, 73, 8}, {31, 56, 5}, HX_DYE_OWN, ARMS},
    {{31, 56, 5}, {31, 42, 4}, HX_DYE_OWN, ARMS},
    {DISC(31, 37, 6), HX_DYE_WEED, ARMS},
    {{3, 64, 2}, {12, 66, 2}, HX_DYE_DEEP, HX_PAIRED},
    {BAR(9, 44, 4), HX_DYE_LEATHER, 0},
    {{7, 90, 3}, {17, 93, 3}, HX_DYE_PALE, HX_PAIRED},
    {{17, 93, 3}, {16, 104, 0}, HX_DYE_PALE, HX_PAIRED},
    {{0, 88, 8}, {0, 79, 5}, HX_DYE_OWN, 0},
    {{2, 87, 1}, {6, 89, 2}, HX_DYE_AMBER, HX_PAIRED},
    {BAR(3, 79, 1), HX_DYE_BLACK, 0},
};

static const hx_part walker[] = {
    {{22, 40, 4}, {46, 56, 4}, HX_DYE_STEEL, LEGS},
    {{46, 56, 4}, {60, 2, 2}, HX_DYE_STEEL, LEGS},
    {{16, 34, 4}, {32, 36, 4}, HX_DYE_STEEL, ARMS},
    {{32, 36, 4}, {36, 2, 2}, HX_DYE_STEEL, ARMS},
    {BAR(10, 72, 26), HX_DYE_OWN, 0},
    {{8, 92, 2}, {18, 78, 2}, HX_DYE_DEEP, HX_PAIRED},
    {{0, 96, 2}, {0, 80, 1}, HX_DYE_DEEP, 0},
    {BAR(26, 42, 9), HX_DYE_STEEL, 0},
    {{7, 63, 4}, {16, 67, 4}, HX_DYE_BLACK, HX_PAIRED},
    {DISC(11, 64, 2), HX_DYE_AMBER, HX_PAIRED},
    {DISC(0, 32, 9), HX_DYE_STEEL, 0},
    {DISC(0, 32, 5), HX_DYE_BLACK, 0},
};

static const hx_part skeleton[] = {
    {{5, 46, 3}, {10, 24, 2}, HX_DYE_PALE, LEGS},
    {{10, 24, 2}, {8, 2, 2}, HX_DYE_PALE, LEGS},
    {{8, 2, 2}, {14, 2, 2}, HX_DYE_PALE, LEGS},
    {{0, 80, 2}, {0, 46, 2}, HX_DYE_PALE, 0},
    {BAR(6, 47, 4), HX_DYE_OWN, 0},
    {{0, 78, 13}, {0, 62, 7}, HX_DYE_OWN, HX_SQUARE},
    {BAR(7, 72, 1), HX_DYE_BLACK, 0},
    {BAR(5, 66, 1), HX_DYE_BLACK, 0},
    {{15, 92, 5}, {15, 78, 5}, HX_DYE_STEEL, HX_PAIRED | HX_SQUARE},
    {DISC(15, 90, 2), HX_DYE_FLAME, HX_PAIRED},
    {{14, 75, 3}, {24, 58, 2}, HX_DYE_PALE, ARMS},
    {{24, 58, 2}, {22, 40, 3}, HX_DYE_PALE, ARMS},
    {{0, 91, 7}, {0, 83, 4}, HX_DYE_PALE, 0},
    {DISC(3, 90, 2), HX_DYE_BLACK, HX_PAIRED},
};

static const hx_part hulk[] = {
    {{14, 28, 11}, {18, 7, 8}, HX_DYE_DEEP, LEGS},
    {BAR(8, 44, 27), HX_DYE_OWN, 0},
    {BAR(8, 68, 18), HX_DYE_OWN, 0},
    {BAR(18, 36, 2), HX_DYE_DEEP, 0},
    {{6, 58, 2}, {18, 60, 2}, HX_DYE_DEEP, HX_PAIRED},
    {{28, 72, 9}, {42, 56, 8}, HX_DYE_OWN, ARMS},
    {{44, 54, 10}, {46, 30, 9}, HX_DYE_STEEL, ARMS | HX_SQUARE},
    {DISC(46, 29, 6), HX_DYE_BLACK, ARMS},
    {DISC(46, 29, 3), HX_DYE_FLAME, ARMS},
    {DISC(0, 88, 11), HX_DYE_OWN, 0},
    {DISC(5, 90, 2), HX_DYE_AMBER, HX_PAIRED},
    {BAR(5, 82, 2), HX_DYE_BLACK, 0},
};

static const hx_part conjurer[] = {
    {{5, 44, 4}, {9, 22, 3}, HX_DYE_DEEP, LEGS},
    {{9, 22, 3}, {7, 2, 2}, HX_DYE_DEEP, LEGS},
    {{0, 76, 11}, {0, 42, 4}, HX_DYE_OWN, HX_SQUARE},
    {BAR(5, 66, 1), HX_DYE_DEEP, 0},
    {BAR(4, 60, 1), HX_DYE_DEEP, 0},
    {{10, 73, 3}, {26, 72, 2}, HX_DYE_OWN, ARMS},
    {{26, 72, 2}, {31, 88, 2}, HX_DYE_OWN, ARMS},
    {{31, 91, 5}, {33, 106, 0}, HX_DYE_FLAME, ARMS},
    {DISC(31, 91, 2), HX_DYE_AMBER, ARMS},
    {{0, 92, 7}, {0, 80, 3}, HX_DYE_PALE, 0},
    {DISC(3, 90, 2), HX_DYE_BLACK, HX_PAIRED},
    {{0, 84, 1}, {0, 81, 1}, HX_DYE_BLACK, 0},
};

static const hx_part giant[] = {
    {{-8, 44, 8}, {-15, 24, 6}, HX_DYE_LEATHER, HX_LEG},
    {{-15, 24, 6}, {-12, 5, 5}, HX_DYE_LEATHER, HX_LEG},
    {{8, 44, 7}, {15, 24, 5}, HX_DYE_STEEL, 0},
    {{15, 24, 5}, {12, 5, 5}, HX_DYE_STEEL, 0},
    {{12, 3, 3}, {18, 3, 3}, HX_DYE_BLACK, HX_PAIRED},
    {{0, 80, 19}, {0, 44, 11}, HX_DYE_OWN, HX_SQUARE},
    {{0, 58, 7}, {0, 44, 7}, HX_DYE_DEEP, HX_SQUARE},
    {{-18, 75, 8}, {-30, 56, 5}, HX_DYE_OWN, 0},
    {{-30, 56, 5}, {-28, 40, 5}, HX_DYE_OWN, 0},
    {{18, 75, 8}, {29, 62, 6}, HX_DYE_OWN, HX_ARM},
    {{31, 64, 8}, {32, 40, 8}, HX_DYE_STEEL, HX_ARM | HX_SQUARE},
    {DISC(32, 41, 5), HX_DYE_BLACK, HX_ARM},
    {DISC(32, 41, 2), HX_DYE_FLAME, HX_ARM},
    {{6, 91, 3}, {19, 92, 3}, HX_DYE_STEEL, HX_PAIRED},
    {{19, 92, 3}, {22, 104, 0}, HX_DYE_STEEL, HX_PAIRED},
    {{0, 90, 7}, {0, 81, 5}, HX_DYE_OWN, 0},
    {{2, 89, 1}, {5, 90, 2}, HX_DYE_AMBER, HX_PAIRED},
};

static const hx_part dangler[] = {
    {{0, 104, 1}, {0, 70, 1}, HX_DYE_STEEL, 0},
    {DISC(0, 46, 28), HX_DYE_OWN, 0},
    {DISC(0, 46, 20), HX_DYE_DEEP, 0},
    {DISC(0, 46, 12), HX_DYE_PALE, 0},
    {{14, 22, 3}, {17, 4, 1}, HX_DYE_DEEP, ARMS},
};

static const hx_part weapon[] = {
    {{-10, 52, 7}, {96, 52, 6}, HX_DYE_STEEL, 0},     {{20, 38, 8}, {56, 38, 8}, HX_DYE_LEATHER, 0},
    {{-14, 40, 7}, {-24, 10, 8}, HX_DYE_DEEP, 0},     {{-30, 48, 13}, {6, 48, 13}, HX_DYE_OWN, 0},
    {{-36, 46, 9}, {-88, 30, 16}, HX_DYE_LEATHER, 0},
};

static const hx_part orb[] = {
    {DISC(0, 54, 46), HX_DYE_DEEP, 0},
    {DISC(0, 54, 36), HX_DYE_OWN, 0},
    {DISC(-12, 68, 12), HX_DYE_WHITE, 0},
};

static const hx_part ammunition[] = {
    {{0, 30, 30}, {0, 0, 30}, HX_DYE_DEEP, HX_SQUARE},
    {{-20, 52, 4}, {-20, 28, 6}, HX_DYE_OWN, 0},
    {{0, 52, 4}, {0, 28, 6}, HX_DYE_OWN, 0},
    {{20, 52, 4}, {20, 28, 6}, HX_DYE_OWN, 0},
};

static const hx_part medkit[] = {
    {{0, 56, 38}, {0, 0, 38}, HX_DYE_STEEL, HX_SQUARE},
    {{0, 46, 8}, {0, 10, 8}, HX_DYE_OWN, HX_SQUARE},
    {BAR(12, 28, 8), HX_DYE_OWN, 0},
};

static const hx_part armour[] = {
    {{24, 66, 12}, {40, 56, 10}, HX_DYE_DEEP, HX_PAIRED},
    {{0, 72, 32}, {0, 0, 22}, HX_DYE_OWN, HX_SQUARE},
    {DISC(0, 78, 14), HX_DYE_NONE, 0},
    {{0, 56, 2}, {0, 4, 2}, HX_DYE_DEEP, 0},
};

const hx_figure hx_horde[] = {
    {"rifleman", 'z', PARTS(gunman), UPRIGHT(67, 1, 3), .beat = 20},
    {"shotgunner", 's', PARTS(gunman), UPRIGHT(67, 1, 3), .beat = 20},
    {"minigunner", 'c', PARTS(heavy_gunman), UPRIGHT(64, 1, 3), .beat = 20},
    {"guard", 'g', PARTS(gunman), UPRIGHT(67, 1, 3), .beat = 20},
    {"fire-thrower", 'i', PARTS(fiend), UPRIGHT(61, 1, 8), .beat = 14},
    {"biter", 'd', PARTS(biter), UPRIGHT(86, 1, 6), .beat = 10},
    {"unseen-biter", 'u', PARTS(biter), UPRIGHT(86, 1, 6), .beat = 10},
    {"flying-skull", 'f', PARTS(skull), .pivots = {{0, 70, 4}, {18, 50, 8}}, .beat = 8},
    {"floating-maw", 'O', PARTS(maw), .pivots = {{0, 52, 4}, {18, 50, 8}}, .beat = 16},
    {"skull-spawner", 'P', PARTS(maw), .pivots = {{0, 52, 4}, {18, 50, 8}}, .beat = 16},
    {"lesser-brute", 'h', PARTS(brute), UPRIGHT(56, 1, 5), .beat = 18},
    {"greater-brute", 'B', PARTS(brute), UPRIGHT(56, 1, 5), .beat = 18},
    {"walker", 'a', PARTS(walker), .pivots = {{0, 46, 1}, {16, 34, 4}, {22, 40, 4}}, .beat = 12},
    {"giant-walker", 'W', PARTS(walker), .pivots = {{0, 46, 1}, {16, 34, 4}, {22, 40, 4}},
     .beat = 16},
    {"skeleton", 'R', PARTS(skeleton), UPRIGHT(56, 1, 8), .beat = 12},
    {"flame-hulk", 'M', PARTS(hulk), UPRIGHT(48, 1, 4), .beat = 20},
    {"resurrector", 'V', PARTS(conjurer), UPRIGHT(54, 1, 8), .beat = 10},
    {"rocket-giant", 'C', PARTS(giant), UPRIGHT(66, 1, 3), .beat = 22},
    {"hanging-target", 'T', PARTS(dangler), UPRIGHT(50, 1, 4), .beat = 24},
    {"boss-core", 'X', PARTS(skull), .pivots = {{0, 70, 4}, {18, 50, 8}}, .beat = 20},
    {"gargoyle", 'g', PARTS(fiend), UPRIGHT(61, 1, 8), .beat = 8},
    {"fire-gargoyle", 'g', PARTS(fiend), UPRIGHT(61, 1, 8), .beat = 8},
    {"golem", 'h', PARTS(brute), UPRIGHT(56, 1, 5), .beat = 18},
    {"golem-ghost", 'h', PARTS(brute), UPRIGHT(56, 1, 5), .beat = 18},
    {"fire-golem", 'h', PARTS(brute), UPRIGHT(56, 1, 5), .beat = 18},
    {"fire-golem-ghost", 'h', PARTS(brute), UPRIGHT(56, 1, 5), .beat = 18},
    {"undead-warrior", 'R', PARTS(skeleton), UPRIGHT(56, 1, 8), .beat = 12},
    {"undead-ghost", 'R', PARTS(skeleton), UPRIGHT(56, 1, 8), .beat = 12},
    {"disciple", 'V', PARTS(conjurer), UPRIGHT(54, 1, 8), .beat = 10},
    {"dragon-beast", 'D', PARTS(hulk), UPRIGHT(48, 1, 4), .beat = 20},
    {"claw-beast", 'c', PARTS(biter), UPRIGHT(86, 1, 6), .beat = 10},
    {"serpent", 'S', PARTS(fiend), UPRIGHT(61, 1, 8), .beat = 14},
    {"iron-skull", 'X', PARTS(skull), .pivots = {{0, 70, 4}, {18, 50, 8}}, .beat = 20},
    {"bull-giant", 'C', PARTS(giant), UPRIGHT(66, 1, 3), .beat = 22},
    {"sorcerer", 'W', PARTS(conjurer), UPRIGHT(54, 1, 8), .beat = 10},
};
const size_t hx_horde_count = HX_COUNT(hx_horde);

const hx_figure hx_pickups[] = {
    {NULL, '}', PARTS(weapon), .pivots = {{-12, 48, 0}}, .beat = 12},
    {NULL, '!', PARTS(orb), .pivots = {{0, 50, 0}}, .beat = 12},
    {NULL, '=', PARTS(ammunition), .pivots = {{0, 16, 0}}, .beat = 12},
    {NULL, '+', PARTS(medkit), .pivots = {{0, 28, 0}}, .beat = 12},
    {NULL, '[', PARTS(armour), .pivots = {{0, 36, 0}}, .beat = 12},
};
const size_t hx_pickup_count = HX_COUNT(hx_pickups);

#include "render/display/ramps.h"

typedef char16_t ramp_pair[2][HX_RAMP_STEPS + 1];

static const ramp_pair ramps[HX_RAMP_COUNT] = {
    [HX_CLASS_AIR] = {u"          ", u"          "},
    [HX_CLASS_STONE] = {u"█▓▓▒▒░=:-·", u"@#%x*+=:-."},
    [HX_CLASS_WOOD] = {u"█▓▓▒▒░≡=-·", u"@#HEI=|:-."},
    [HX_CLASS_METAL] = {u"██▓▓▒░#+-·", u"@#NXx+=:-."},
    [HX_CLASS_EARTH] = {u"▓▓▓▒▒░%;,.", u"@&%8o*;:,."},
    [HX_CLASS_FOLIAGE] = {u"▓▓▒▒▒░&*'.", u"@&%8o*;\"'."},
    [HX_CLASS_MOSS] = {u"▓▓▒▒▒░*:··", u"@&%8o*;:.."},
    [HX_CLASS_PLAIN] = {u"██▓▓▒░=:-·", u"@#%x*+=:-."},
    [HX_CLASS_GRATE] = {u"█▓▓▒▒░#+-·", u"H####++:-."},
    [HX_CLASS_GLASS] = {u"▓▓▒▒░░=/-·", u"@#%x*+=/-."},
    [HX_CLASS_WATER] = {u"▓▓▒▒▒░≈~-·", u"@#%w==~~-."},
    [HX_CLASS_GAS] = {u"▒▒▒░░░░:··", u"@&%8o*;:.."},
    [HX_CLASS_CROP] = {u"▓▓▒▒▒░;/,.", u"W&%Yv/;:,."},
    [HX_CLASS_CABLE] = {u"█▓▓▒▒░=:-·", u"@#%x*+=:-."},
    [HX_RAMP_LANTERN] = {u"█▓▓▒▒░*+=.", u"@#%x***+=."},
};

const char16_t *hx_density_ramp(hx_glyph_set glyphs, int32_t ramp)
{
    return ramps[ramp][glyphs];
}

const char16_t *hx_plain_ramp(hx_glyph_set glyphs, bool level)
{
    static const ramp_pair plain[2] = {{u"██▓▓▒▒░░: ", u"@@MH#I|!: "},
                                       {u"≡≡≈==~--· ", u"===~~--.. "}};
    return plain[level][glyphs];
}

/* The words that users write for each public enum. */
#include "render/hexrender.h"

const char *const hx_stratum_names[] = {"shallows", "works", "deep", "surface", NULL};
const char *const hx_world_kind_names[] = {"voxels", "grid", "sectors", NULL};
const char *const hx_material_class_names[] = {"air",     "stone", "wood",  "metal", "earth",
                                               "foliage", "moss",  "plain", "grate", "glass",
                                               "water",   "gas",   "crop",  "cable", NULL};
const char *const hx_texture_names[] = {"none",   "masonry", "bricks", "flagstones", "tiles",
                                        "planks", "plates",  "rough",  "bars",       NULL};
const char *const hx_role_names[] = {"neutral", "threat", "loot", "exit", NULL};
const char *const hx_thing_kind_names[] = {"player", "actor", "loot",     "exit",  "door", "light",
                                           "sound",  "event", "particle", "chalk", "rope", "trail",
                                           "hint",   "held",  "paused",   NULL};
const char *const hx_posture_names[] = {"standing", "climbing", "swimming",
                                        "hanging",  "prone",    NULL};
const char *const hx_condition_names[] = {"burning", "blessed", "cursed", NULL};
const char *const hx_event_names[] = {"wand-flash", "damage", "title", NULL};
const char *const hx_particle_names[] = {"spark", "dust", "mote", NULL};
const char *const hx_camera_names[] = {"first", "orbit", "tactical", NULL};
const char *const hx_quality_names[] = {"high", "medium", "low", NULL};
const char *const hx_color_depth_names[] = {"truecolor", "256", "16", "none", NULL};
const char *const hx_glyph_set_names[] = {"unicode", "ascii", NULL};
const char *const hx_palette_names[] = {"default", "protan",        "deutan",
                                        "tritan",  "high-contrast", NULL};
const char *const hx_vision_names[] = {"normal", "protan", "deutan", "tritan", NULL};
const char *const hx_kernel_names[] = {"auto", "scalar", "baseline", "avx2", NULL};
const char *const hx_tracer_names[] = {"auto", "voxel", "column", "portal", NULL};
const char *const hx_phase_names[] = {"prepare",  "sectors", "walls",   "columns", "sprites",
                                      "commands", "raster",  "flats",   "fill",    "rays",
                                      "light",    "marks",   "present", NULL};

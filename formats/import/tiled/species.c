#include "formats/import/tiled/species.h"

#include <stdio.h>
#include <string.h>

#include "formats/import/tiled/words.h"
#include "render/base/fixed.h"

enum { MOST_SPECIES = 1000, LONGEST_NAME = 120 };
#define BEASTS " cat dog wolf fox rat pig cow sheep horse chicken animal pet spider slime snake "

static const char person_art[] = "  ___  \n"
                                 " (o o) \n"
                                 "  \\_/  \n"
                                 " /###\\ \n"
                                 "/ ### \\\n"
                                 "  | |  \n"
                                 " _| |_ ";
static const char brute_art[] = " \\___/ \n"
                                " (> <) \n"
                                "  VvV  \n"
                                "\\/###\\/\n"
                                "  ###  \n"
                                "  / \\  \n"
                                "_/   \\_";
static const char beast_art[] = "/\\_/\\     /\n"
                                "(o o)####/ \n"
                                " \\_/#####  \n"
                                "  | |  | | ";

static hx_species invent(const char *name, bool threatens)
{
    const bool is_beast = hx_says_any(name, BEASTS);
    const char initial = (char)(name[0] & ~32);
    hx_species species = hx_species_defaults();
    species.name = name;
    species.role = threatens ? HX_ROLE_THREAT : HX_ROLE_NEUTRAL;
    species.glyph = threatens ? (uint32_t)(initial >= 'A' && initial <= 'Z' ? initial : 'E') : '&';
    species.color = threatens ? 0xFF6050 : 0xD8C8A8;
    species.art = threatens ? brute_art : person_art;
    if (is_beast) {
        species.art = beast_art;
        species.height_m = HX_FIXED(0.7);
    }
    return species;
}

hx_status hx_tiled_species(hx_scene *scene, const char *name, bool threatens, int32_t *index,
                           hx_error *err)
{
    size_t count = 0;
    const hx_species *known = hx_scene_species(scene, &count);
    char capitalised[LONGEST_NAME], other[LONGEST_NAME];
    /* A snapshot's reader would pass over it as a key of the user's own. */
    if (strncmp(name, "x-", 2) == 0) {
        (void)snprintf(capitalised, sizeof capitalised, "X%s", name + 1);
        name = capitalised;
    }
    *index = hx_scene_find_species(scene, name);
    if (*index >= 0 ? (known[*index].role == HX_ROLE_THREAT) != threatens : count >= MOST_SPECIES) {
        (void)snprintf(other, sizeof other, "%s %.100s", threatens ? "hostile" : "friendly",
                       count < MOST_SPECIES ? name : "stranger");
        name = other;
        *index = hx_scene_find_species(scene, name);
    }
    if (*index >= 0) {
        return HX_OK;
    }
    const hx_species species = invent(name, threatens);
    *index = (int32_t)count;
    return hx_scene_set_species(scene, &species, err);
}

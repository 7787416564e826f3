/* A material for each flat and texture that the map uses. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/import/wad/build.h"
#include "formats/import/wad/guess.h"
#include "formats/import/wad/lift.h"

typedef enum use { WALL, FLAT, SCREEN, SKY } use;

/* The game's sky has 256 columns to a quarter turn, and 160 rows to 45 degrees. */
enum { SKY_COLUMN = HX_ONE * 355 / 113 / 2 / 256, SKY_ROW = HX_ONE / 160 };

enum { PLAIN_SKY_ROWS = 16 };

typedef struct dresser {
    hx_wad_build *build;
    hx_wad_print *print;
    size_t pictured, guessed;
    hx_wad_name first_guessed;
} dresser;

static bool is_none(const hx_wad_name *name)
{
    return name->text[0] == '\0' || strcmp(name->text, "-") == 0;
}

static hx_status add_picture(dresser *work, const hx_wad_picture *picture, use purpose,
                             hx_material *material)
{
    hx_wad_build *build = work->build;
    hx_wad_lift(&build->gallery, picture, work->print);
    material->image_width_m = picture->width * (purpose == SKY ? SKY_COLUMN : HX_WAD_UNIT);
    material->image_height_m = picture->height * (purpose == SKY ? SKY_ROW : HX_WAD_UNIT);
    work->pictured++;
    return hx_scene_add_image(build->scene, &work->print->image, material, build->err);
}

/* From a slate blue down to a warm haze. */
static hx_status add_plain_sky(hx_wad_build *build, hx_material *material)
{
    uint32_t pixels[PLAIN_SKY_ROWS];
    for (uint32_t y = 0; y < PLAIN_SKY_ROWS; y++) {
        pixels[y] = 0xFF384868 + y * 0x080502;
    }
    material->image_height_m = HX_ONE * 2 / 3;
    return hx_scene_add_image(build->scene, &(hx_image){1, PLAIN_SKY_ROWS, pixels}, material,
                              build->err);
}

/* What hangs in an opening stops no body: the line's own flag says whether it does. */
static void hang_as_screen(hx_material *material, bool has_holes)
{
    material->blocks = has_holes ? 0 : HX_BLOCKS_SIGHT | HX_BLOCKS_LIGHT;
    if (has_holes) {
        material->material_class = HX_CLASS_GRATE;
        material->texture = HX_TEXTURE_BARS;
    }
}

static hx_status find_material(dresser *work, const hx_wad_name *name, use purpose,
                               hx_material_id *id)
{
    static const char *const prefixes[] = {"", "flat/", "screen/", "sky"};
    hx_wad_build *build = work->build;
    char full_name[32];
    memcpy(stpcpy(full_name, prefixes[purpose]), purpose == SKY ? &(hx_wad_name){""} : name,
           sizeof *name);
    const int32_t known = hx_scene_find_material(build->scene, full_name);
    if (known >= 0) {
        *id = (hx_material_id)known;
        return HX_OK;
    }
    hx_wad_picture picture;
    HX_TRY(hx_wad_decode(&build->gallery, name->text, purpose == FLAT, &picture, build->err));
    hx_material material = hx_wad_guess_material(name->text, purpose == FLAT);
    material.name = full_name;
    const hx_source source = {.file = build->path, .key_path = name->text};
    if (picture.width > 0) {
        HX_TRY(hx_located(add_picture(work, &picture, purpose, &material), source, build->err));
    } else if (purpose == SKY) {
        HX_TRY(add_plain_sky(build, &material));
    } else if (work->guessed++ == 0) {
        work->first_guessed = *name;
    }
    if (purpose == SCREEN) {
        hang_as_screen(&material, picture.width == 0 || work->print->has_holes);
    }
    return hx_located(hx_scene_set_material(build->scene, &material, id, build->err), source,
                      build->err);
}

/* The game chooses by the episode, or by how far on the map is. */
static hx_wad_name sky_of(const hx_wad_level *level)
{
    const char *map = level->name.text;
    hx_wad_name sky = {"SKY1"};
    if (level->game == HX_WAD_FOR_HERETIC && map[0] == 'E' && map[1] >= '4') {
        sky.text[3] = map[1] == '5' ? '3' : '1';
    } else if (map[0] == 'E' && map[1] >= '1' && map[1] <= '4') {
        sky.text[3] = map[1];
    } else if (strncmp(map, "MAP", 3) == 0) {
        const long number = strtol(map + 3, NULL, 10);
        sky.text[3] = (char)('1' + (number >= 12) + (number >= 21));
    }
    return sky;
}

static hx_status dress_sector(dresser *work, size_t index)
{
    const hx_wad_level *level = &work->build->level;
    const hx_wad_sector *stored = &level->sectors.items[index];
    hx_sector *sector = &work->build->sectors[index];
    const hx_wad_name ceiling = sector->sky ? sky_of(level) : stored->ceiling_flat;
    HX_TRY(find_material(work, &stored->floor_flat, FLAT, &sector->floor_material));
    return find_material(work, &ceiling, sector->sky ? SKY : FLAT, &sector->ceiling_material);
}

/* Where a wall has no texture, the game lets the flat beside it run on. */
static hx_status dress_wall(dresser *work, const hx_wad_name *name, hx_material_id flat,
                            hx_material_id *id)
{
    *id = flat;
    return is_none(name) ? HX_OK : find_material(work, name, WALL, id);
}

static hx_status dress_side(dresser *work, size_t line, int which)
{
    const hx_wad_build *build = work->build;
    hx_line_side *side = &build->lines[line].sides[which];
    const int32_t other = build->lines[line].sides[1 - which].sector;
    const hx_wad_side *stored =
        &build->level.sides.items[build->level.lines.items[line].sides[which]];
    const hx_sector *near = &build->sectors[side->sector];
    if (other == HX_NO_SECTOR) {
        return dress_wall(work, &stored->middle, near->floor_material, &side->middle);
    }
    const hx_sector *far = &build->sectors[other];
    if (far->ceiling_m < near->ceiling_m || build->places[other].is_door) {
        HX_TRY(dress_wall(work, &stored->upper,
                          far->sky ? near->floor_material : far->ceiling_material, &side->upper));
    }
    if (far->floor_m > near->floor_m) {
        HX_TRY(dress_wall(work, &stored->lower, far->floor_material, &side->lower));
    }
    if (!is_none(&stored->middle)) {
        size_t count = 0;
        HX_TRY(find_material(work, &stored->middle, SCREEN, &side->middle));
        const hx_material *screen = &hx_scene_materials(build->scene, &count)[side->middle];
        side->middle_height_m = screen->image != 0 ? screen->image_height_m : 4 * HX_ONE;
    }
    return HX_OK;
}

static hx_status add_notes(const dresser *work)
{
    hx_wad_build *build = work->build;
    HX_TRY(hx_import_note_count(build->scene, build->err,
                                "textures and flats are brightened the more, the darker they are",
                                work->pictured));
    if (work->guessed == 0) {
        return HX_OK;
    }
    return hx_import_note(build->scene, build->err,
                          "textures and flats that are missing, or are PNG files, are coloured by "
                          "their names: %zu, such "
                          "as %s; give the game's WAD with --iwad",
                          work->guessed, work->first_guessed.text);
}

hx_status hx_wad_dress(hx_wad_build *build)
{
    dresser work = {.build = build,
                    .print = hx_arena_allocate(&build->memory, 1, sizeof *work.print)};
    if (work.print == NULL) {
        return hx_fail_memory(build->err);
    }
    for (size_t i = 0; i < build->level.sectors.count; i++) {
        HX_TRY(dress_sector(&work, i));
    }
    for (size_t side = 0; side < 2 * build->level.lines.count; side++) {
        if (build->lines[side / 2].sides[side % 2].sector != HX_NO_SECTOR) {
            HX_TRY(dress_side(&work, side / 2, (int)(side % 2)));
        }
    }
    return add_notes(&work);
}

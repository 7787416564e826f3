#include "formats/import/wad/wad.h"

#include "formats/import/wad/build.h"
#include "formats/import/wad/game.h"

enum { DEFAULT_SKILL = 3 };

typedef struct wad_import {
    hx_file iwad_file;
    hx_archive own, iwad;
    hx_wad_build build;
} wad_import;

static hx_status open_iwad(const hx_import *request, wad_import *import, hx_error *err)
{
    const hx_import_options *options = &request->options;
    const hx_resolver *resolver = request->resolver;
    if (options->iwad == NULL) {
        return HX_OK;
    }
    if (resolver == NULL) {
        return hx_fail(err, HX_ERROR_USAGE, "%s: no other file may be opened here", options->iwad);
    }
    HX_TRY(resolver->open(resolver->context, options->iwad_from != NULL ? options->iwad_from : "",
                          options->iwad, &import->iwad_file, err));
    return hx_archive_open(&import->iwad, &import->iwad_file, err);
}

static hx_status set_settings(hx_wad_build *build)
{
    static const char *const layouts[] = {"Doom", "Hexen", "UDMF"};
    hx_settings settings = hx_settings_defaults();
    settings.name = build->level.name.text;
    settings.ambient = 0;
    settings.lantern = 0;
    settings.eye_m = HX_WAD_EYE;
    settings.height_m = HX_WAD_BODY_HEIGHT;
    settings.radius_m = HX_WAD_BODY_RADIUS;
    settings.step_m = HX_WAD_STEP;
    HX_TRY(hx_scene_set_settings(build->scene, &settings, build->err));
    const char *grounds = hx_wad_choose_game(&build->level, build->gallery.archives);
    const char *game = hx_wad_game_name(build->level.game);
    HX_TRY(
        hx_import_note(build->scene, build->err,
                       "%s is in the %s layout; 32 units are taken to be a metre, and its things "
                       "are those for one player at skill %d",
                       settings.name, layouts[build->level.layout], build->skill));
    if (build->level.game < HX_WAD_FOR_HEXEN) {
        return hx_import_note(build->scene, build->err, "it is taken to be for %s, by %s", game,
                              grounds);
    }
    return hx_import_note(build->scene, build->err,
                          HX_NOTE_MISSING "all things but the start, and all locks, since %s's are "
                                          "not known (the game is told by %s)",
                          game, grounds);
}

static hx_status build_scene(hx_wad_build *build)
{
    const hx_wad_level *level = &build->level;
    const hx_source source = {.file = build->path, .key_path = level->name.text};
    HX_TRY(set_settings(build));
    HX_TRY(hx_wad_lay_out(build));
    HX_TRY(hx_wad_find_machinery(build));
    HX_TRY(hx_wad_link_teleporters(build));
    HX_TRY(hx_wad_dress(build));
    const hx_sector_plan plan = {build->sectors, build->lines, level->sectors.count,
                                 level->lines.count};
    HX_TRY(hx_located(hx_scene_set_sectors(build->scene, &plan, build->err), source, build->err));
    HX_TRY(hx_located(hx_wad_place_player(build), source, build->err));
    HX_TRY(hx_wad_find_secrets(build));
    HX_TRY(hx_wad_place_things(build));
    return hx_wad_place_fittings(build);
}

static hx_status read_and_build(const hx_import *request, wad_import *import, hx_error *err)
{
    hx_wad_build *build = &import->build;
    HX_TRY(hx_archive_open(&import->own, request->file, err));
    if (request->map >= import->own.maps.count) {
        return hx_fail(
            err, HX_ERROR_INVALID,
            "%s: none of its %zu lumps starts a map; a WAD of textures goes after --iwad",
            build->path, import->own.lump_count);
    }
    HX_TRY(open_iwad(request, import, err));
    HX_TRY(hx_wad_read_level(&import->own, request->map, &build->level, err));
    HX_TRY(hx_wad_gallery_open(&build->gallery, err));
    return build_scene(build);
}

hx_status hx_wad_import(const hx_import *request, hx_scene *scene, hx_error *err)
{
    const int32_t skill = request->options.skill;
    if (skill < 0 || skill > HX_MAX_SKILL) {
        return hx_fail(err, HX_ERROR_USAGE, "%s: the skill is from 1 to %d, not %d",
                       request->file->path, HX_MAX_SKILL, skill);
    }
    wad_import import = {.build = {.path = request->file->path,
                                   .skill = skill != 0 ? skill : DEFAULT_SKILL,
                                   .gallery.archives = {&import.own, &import.iwad},
                                   .scene = scene,
                                   .err = err}};
    const hx_status status = read_and_build(request, &import, err);
    hx_arena_release(&import.build.memory);
    hx_wad_gallery_release(&import.build.gallery);
    hx_wad_level_release(&import.build.level);
    hx_archive_release(&import.iwad);
    hx_archive_release(&import.own);
    return status;
}

hx_status hx_wad_list_maps(const hx_file *file, hx_map_names *maps, hx_error *err)
{
    hx_archive archive = {0};
    hx_status status = hx_archive_open(&archive, file, err);
    for (size_t i = 0; status == HX_OK && i < archive.maps.count; i++) {
        status = hx_map_names_add(maps, archive.lumps[archive.maps.items[i]].name.text, err);
    }
    hx_archive_release(&archive);
    return status;
}

/* footing.h for a sector world. A lift comes to whoever can reach some part of its travel, and
 * leaves them as near to where it is drawn as the ceiling allows. */
#ifndef HX_QUERY_SECTOR_FOOTING_H
#define HX_QUERY_SECTOR_FOOTING_H

#include "render/query/footing.h"

bool hx_sector_footing(const hx_world *world, const hx_build *build, hx_vec3 feet, hx_fixed rise,
                       hx_footing *footing);
bool hx_sector_next_ground(const hx_world *world, const hx_build *build, hx_vec3 *feet);
bool hx_sector_deflect(const hx_world *world, const hx_build *build, hx_vec3 feet, hx_vec3 *move);

/* Touching its edge does not count. */
bool hx_wall_cuts_square(const hx_wall *wall, hx_vec3 middle, hx_fixed radius);
bool hx_sector_meets_square(const hx_sector_map *map, int32_t sector, hx_vec3 middle,
                            hx_fixed radius);
/* The place on the floor that a line leads to. False unless it teleports, and into a sector. */
bool hx_sector_arrival(const hx_sector_map *map, const hx_line *line, hx_vec3 *arrival);
/* The place on the floor that a short move leads to, if it crosses a teleport from the front. */
bool hx_sector_teleport(const hx_sector_map *map, hx_vec3 from, hx_vec3 to, hx_vec3 *arrival);

#endif

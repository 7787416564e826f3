/* The shipped scenes, read from the checkout, and how much of their pictures moves. */
#ifndef HX_TESTS_GALLERY_H
#define HX_TESTS_GALLERY_H

#include "render/hexrender.h"

/* Ends in NULL. */
extern const char *const gallery_names[];

hx_scene *gallery_scene(const char *name);
hx_path *gallery_path(const char *name);

/* Means for a frame at 120x36 and 60 frames a second, in the default style. */
typedef struct motion {
    double changed_share, bytes;
} motion;

motion motion_along(const hx_scene *scene, const hx_path *path);
/* Straight ahead from `start` at 3 m/s, for 12 m or until a wall is 1.5 m away. */
motion motion_walking(const hx_scene *scene, hx_pose start);
/* For two seconds, well after the scene's last change. */
motion motion_standing(const hx_scene *scene, hx_pose pose);

#endif

#include "render/base/fixed.h"
#include "render/narration.h"

enum { FINEST_TURN = 1 << 16 };

/* Halves its way to the angle: the offset is clockwise of a guess if it lies to that one's right.
 */
static hx_angle bearing_of(hx_vec3 offset)
{
    hx_angle bearing = offset.x < 0 ? 2 * HX_QUARTER_TURN : 0;
    for (hx_angle turn = HX_QUARTER_TURN; turn >= FINEST_TURN; turn /= 2) {
        const hx_angle guess = bearing + turn;
        if ((int64_t)offset.x * hx_cos(guess) >= (int64_t)offset.y * hx_sin(guess)) {
            bearing = guess;
        }
    }
    return bearing;
}

hx_whither hx_whither_of(hx_pose player, hx_vec3 at_m)
{
    if ((player.given & HX_POSE_AT) == 0) {
        return (hx_whither){0};
    }
    const hx_vec3 offset = hx_vec3_subtract(at_m, player.at);
    const hx_fixed distance = hx_vec3_length((hx_vec3){{offset.x, offset.y, 0}});
    return (hx_whither){HX_SAY_PLACE, distance > 0 ? bearing_of(offset) : player.yaw, player.yaw,
                        distance, offset.z};
}

#include "render/light/lantern.h"

void hx_lantern_aim(hx_lantern *lantern, const hx_space *space, hx_fixed unit_m, hx_ray beam,
                    hx_linear power, bool off_eye)
{
    (void)space, (void)unit_m, (void)off_eye;
    *lantern = (hx_lantern){beam.origin, beam.direction, power};
}

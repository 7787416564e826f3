#include "render/pipeline/kernels.h"

#define STAGES(cpu) \
    (hx_stages) \
    { \
        hx_cast_tile_##cpu, hx_column_fill_##cpu, hx_portal_fill_##cpu, hx_light_tile_##cpu, \
            hx_find_edges_##cpu, hx_shade_tile_##cpu, hx_display_tile_##cpu, hx_find_skins_##cpu, \
            hx_tint_skins_##cpu, hx_relief_##cpu, hx_dither_##cpu \
    }

bool hx_kernel_is_available(hx_kernel kernel)
{
#ifdef __x86_64__
    return kernel != HX_KERNEL_AVX2 ||
           (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"));
#else
    return kernel != HX_KERNEL_AVX2;
#endif
}

hx_stages hx_stages_of(hx_kernel kernel)
{
    const bool wide = kernel == HX_KERNEL_AVX2 ||
                      (kernel == HX_KERNEL_AUTO && hx_kernel_is_available(HX_KERNEL_AVX2));
#ifdef __x86_64__
    return wide ? STAGES(avx2) : STAGES(baseline);
#else
    (void)wide;
    return STAGES(baseline);
#endif
}

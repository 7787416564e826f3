#include "tests/bench/embree.h"

#include <string.h>

#include "render/base/fixed.h"
#include "render/pipeline/renderer.h"
#include "tests/bench/bench.h"
#include "tests/bench/mesh.h"

enum { TILE = 8 };

embree_view embree_view_of(const hx_renderer *renderer)
{
    const hx_view *view = hx_renderer_view(renderer);
    const hx_samples *samples = hx_renderer_samples(renderer);
    const int32_t right = samples->width - 1;
    const int32_t bottom = samples->height - 1;
    const hx_ray first = hx_view_ray(view, 0, 0);
    const hx_vec3 across = hx_vec3_subtract(hx_view_ray(view, right, 0).direction, first.direction);
    const hx_vec3 down = hx_vec3_subtract(hx_view_ray(view, 0, bottom).direction, first.direction);

    embree_view result = {
        .reach = (float)view->far / HX_ONE, .width = samples->width, .height = samples->height};
    for (int axis = 0; axis < 3; axis++) {
        result.origin[axis] = (float)first.origin.axis[axis] / HX_ONE;
        result.corner[axis] = (float)first.direction.axis[axis] / HX_ONE;
        result.across[axis] = (float)across.axis[axis] / HX_ONE / (float)right;
        result.down[axis] = (float)down.axis[axis] / HX_ONE / (float)bottom;
    }
    return result;
}

static RTCGeometry triangulate(RTCDevice device, const GArray *rectangles)
{
    static const unsigned halves[6] = {0, 1, 2, 0, 2, 3};
    const size_t count = rectangles->len;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    void *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             3 * sizeof(float), 4 * count);
    unsigned *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0,
                                                RTC_FORMAT_UINT3, 3 * sizeof(unsigned), 2 * count);
    if (vertices == NULL || indices == NULL) {
        give_up("Embree could not make its buffers");
    }
    memcpy(vertices, rectangles->data, count * sizeof(mesh_rectangle));
    for (unsigned i = 0; i < 6 * count; i++) {
        indices[i] = i / 6 * 4 + halves[i % 6];
    }
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_HIGH);
    rtcCommitGeometry(geometry);
    return geometry;
}

RTCScene embree_build(const hx_scene *scene)
{
#ifdef __SSE__
    /* Embree's manual asks for denormals to be flushed to zero and read as zero. */
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040u);
#endif
    RTCDevice device = rtcNewDevice("threads=1");
    g_autoptr(GArray) rectangles = hx_scene_world_shape(scene)->kind == HX_WORLD_SECTORS
                                       ? mesh_sectors(scene)
                                       : mesh_world(scene);
    RTCGeometry geometry = triangulate(device, rectangles);
    RTCScene built = rtcNewScene(device);
    rtcSetSceneBuildQuality(built, RTC_BUILD_QUALITY_HIGH);
    rtcAttachGeometry(built, geometry);
    rtcCommitScene(built);
    if (rtcGetDeviceError(device) != RTC_ERROR_NONE) {
        give_up("Embree could not build the scene");
    }
    rtcReleaseGeometry(geometry);
    rtcReleaseDevice(device);
    return built;
}

/* Sets what is the same for every ray of a view, once, to keep the peer's set-up short. */
static void start_row(struct RTCRayHit8 *row, const embree_view *view)
{
    *row = (struct RTCRayHit8){0};
    for (int lane = 0; lane < TILE; lane++) {
        row->ray.org_x[lane] = view->origin[0];
        row->ray.org_y[lane] = view->origin[1];
        row->ray.org_z[lane] = view->origin[2];
        row->ray.mask[lane] = UINT32_MAX;
    }
}

static void aim_row(struct RTCRayHit8 *restrict row, const embree_view *restrict view, int32_t left,
                    int32_t y)
{
    for (int lane = 0; lane < TILE; lane++) {
        const float x = (float)(left + lane);
        row->ray.dir_x[lane] = view->corner[0] + (float)y * view->down[0] + x * view->across[0];
        row->ray.dir_y[lane] = view->corner[1] + (float)y * view->down[1] + x * view->across[1];
        row->ray.dir_z[lane] = view->corner[2] + (float)y * view->down[2] + x * view->across[2];
        row->ray.tfar[lane] = view->reach;
        row->hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
    }
}

/* Each tile is one coherent stream, of packets already in the layout that Embree works in. */
void embree_cast(RTCScene scene, const embree_view *view, float *depths)
{
    g_assert(view->width % TILE == 0);
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    struct RTCRayHit8 tile[TILE];
    for (int row = 0; row < TILE; row++) {
        start_row(&tile[row], view);
    }
    for (int32_t top = 0; top < view->height; top += TILE) {
        const int32_t rows = hx_min(TILE, view->height - top);
        for (int32_t left = 0; left < view->width; left += TILE) {
            for (int32_t row = 0; row < rows; row++) {
                aim_row(&tile[row], view, left, top + row);
            }
            rtcIntersectNM(scene, &context, (struct RTCRayHitN *)tile, TILE, (unsigned)rows,
                           sizeof tile[0]);
            for (int32_t row = 0; depths != NULL && row < rows; row++) {
                memcpy(&depths[(top + row) * view->width + left], tile[row].ray.tfar,
                       sizeof tile[row].ray.tfar);
            }
        }
    }
}

double embree_time(RTCScene scene, const embree_view *views, int32_t count)
{
    const double start = cpu_seconds();
    for (int32_t i = 0; i < count; i++) {
        embree_cast(scene, &views[i], NULL);
    }
    return cpu_seconds() - start;
}

/* The nearest stretches through see-through boxes, for a vector of rays. Boxes come in any order.
 */
#ifndef HX_TRACER_STRETCHES_LANES_H
#define HX_TRACER_STRETCHES_LANES_H

#include "render/base/lanes.h"
#include "render/tracer/tracer.h"

/* A ray that has none holds INT32_MAX in both times. */
typedef struct hx_stretch_lanes {
    hx_lanes enter, exit, material;
} hx_stretch_lanes;

typedef struct hx_stretches {
    int32_t count;    /* the most that any of the rays has; at 0, the rest means nothing */
    hx_lanes horizon; /* no stretch that starts before this has been left out */
    hx_stretch_lanes nearest[HX_MOST_STRETCHES];
} hx_stretches;

HX_INLINE hx_stretch_lanes hx_no_stretch(void)
{
    return (hx_stretch_lanes){hx_splat(INT32_MAX), hx_splat(INT32_MAX), hx_splat(HX_AIR)};
}

HX_INLINE hx_stretch_lanes hx_select_stretch(hx_lanes mask, hx_stretch_lanes chosen,
                                             hx_stretch_lanes otherwise)
{
    return (hx_stretch_lanes){hx_select(mask, chosen.enter, otherwise.enter),
                              hx_select(mask, chosen.exit, otherwise.exit),
                              hx_select(mask, chosen.material, otherwise.material)};
}

/* The time from which a stretch is of no use to rays that end at `ends`. */
HX_INLINE hx_lanes hx_stretches_limit(const hx_stretches *list, hx_lanes ends)
{
    return list->count == HX_MOST_STRETCHES ? hx_lesser(list->horizon, ends) : ends;
}

HX_INLINE void hx_stretches_add(hx_stretches *list, hx_lanes through, hx_stretch_lanes added)
{
    /* Most boxes only carry on a body of water that the ray is in already. */
    const int32_t count = list->count;
    for (int32_t i = 0; i < count; i++) {
        hx_stretch_lanes *kept = &list->nearest[i];
        const hx_lanes same = through & (kept->material == added.material);
        const hx_lanes follows = same & (kept->exit == added.enter);
        const hx_lanes leads = same & (kept->enter == added.exit);
        kept->exit = hx_select(follows, added.exit, kept->exit);
        kept->enter = hx_select(leads, added.enter, kept->enter);
        through &= ~(follows | leads);
    }
    if (!hx_any(through)) {
        return;
    }
    added = hx_select_stretch(through, added, hx_no_stretch());
    for (int32_t i = 0; i < count; i++) {
        const hx_stretch_lanes kept = list->nearest[i];
        const hx_lanes sooner = added.enter < kept.enter;
        list->nearest[i] = hx_select_stretch(sooner, added, kept);
        added = hx_select_stretch(sooner, kept, added);
    }
    if (count == HX_MOST_STRETCHES) {
        list->horizon = hx_lesser(list->horizon, added.enter);
    } else if (hx_any(added.enter < INT32_MAX)) {
        list->nearest[list->count++] = added;
        list->horizon = hx_splat(INT32_MAX);
    }
}

/* Joins stretches that a later box bridged. */
HX_INLINE void hx_stretches_join(hx_stretches *list)
{
    hx_stretch_lanes *nearest = list->nearest;
    const int32_t last = list->count - 1;
    for (int32_t i = last; i > 0; i--) {
        const hx_lanes joins = (nearest[i - 1].exit == nearest[i].enter) &
                               (nearest[i - 1].material == nearest[i].material) &
                               (nearest[i].enter < INT32_MAX);
        if (hx_any(joins)) {
            nearest[i - 1].exit = hx_select(joins, nearest[i].exit, nearest[i - 1].exit);
            for (int32_t j = i; j <= last; j++) {
                nearest[j] = hx_select_stretch(joins, j < last ? nearest[j + 1] : hx_no_stretch(),
                                               nearest[j]);
            }
        }
    }
}

/* Once they are joined: the rays whose layers may lack a stretch that was left out. */
HX_INLINE hx_lanes hx_stretches_in_doubt(const hx_stretches *list, hx_lanes ends)
{
    if (list->count < HX_MOST_STRETCHES) {
        return hx_splat(0);
    }
    return (list->horizon < ends) & (list->horizon <= list->nearest[HX_MAX_LAYERS - 1].exit);
}

/* How many layers lie before `ends`, for the ray that has most. */
HX_INLINE int32_t hx_stretches_layers(const hx_stretches *list, hx_lanes ends)
{
    int32_t layers = hx_min(list->count, HX_MAX_LAYERS);
    while (layers > 0 && !hx_any(list->nearest[layers - 1].enter < ends)) {
        layers--;
    }
    return layers;
}

/* Gives one ray the layers that the walk found. */
static inline void hx_stretches_set(hx_stretches *list, int lane, const hx_sight *sight)
{
    while (list->count < sight->layer_count) {
        list->nearest[list->count++] = hx_no_stretch();
    }
    for (int32_t i = 0; i < list->count; i++) {
        const hx_stretch layer =
            i < sight->layer_count ? sight->layers[i] : (hx_stretch){INT32_MAX, INT32_MAX, HX_AIR};
        list->nearest[i].enter[lane] = layer.enter;
        list->nearest[i].exit[lane] = layer.exit;
        list->nearest[i].material[lane] = layer.material;
    }
}

#endif

#include "cmd/batch/shelf.h"

#include "cmd/job/doors.h"
#include "cmd/load/load.h"
#include "cmd/os/input.h"
#include "render/base/error.h"

#include <pthread.h>

typedef struct hx_shelf_place {
    pthread_mutex_t lock;
    bool is_taken;
    size_t reels_done;
    hx_scene *scene;
    hx_request request;
    hx_status status;
    hx_error err;
} hx_shelf_place;

hx_status hx_shelf_open(hx_shelf *shelf, const hx_job *job, size_t span, hx_error *err)
{
    const size_t count = span < job->list->scenes.count ? span : job->list->scenes.count;
    hx_shelf_place *places = hx_allocate(NULL, count, sizeof *places);
    if (places == NULL) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        pthread_mutex_init(&places[i].lock, NULL);
    }
    *shelf = (hx_shelf){job, count, places};
    return HX_OK;
}

void hx_shelf_close(hx_shelf *shelf)
{
    for (size_t i = 0; i < shelf->place_count; i++) {
        hx_scene_destroy(shelf->places[i].scene);
        pthread_mutex_destroy(&shelf->places[i].lock);
    }
    hx_release(NULL, shelf->places);
}

static hx_status load(const hx_job *job, const char *name, hx_shelf_place *place)
{
    HX_TRY(hx_load_scene(name, &job->options.import, job->claims, &place->scene, &place->err));
    HX_TRY(hx_open_doors(&job->options, hx_input_label(name), &place->scene, &place->err));
    return hx_request_plan(&job->options, place->scene, hx_input_label(name), job->path,
                           &job->timeline, &place->request, &place->err);
}

hx_status hx_shelf_get(hx_shelf *shelf, size_t scene, hx_request *request, hx_error *err)
{
    hx_shelf_place *place = &shelf->places[scene % shelf->place_count];
    pthread_mutex_lock(&place->lock);
    if (!place->is_taken) {
        place->is_taken = true;
        place->status = load(shelf->job, shelf->job->list->scenes.items[scene].name, place);
    }
    const hx_status status = place->status;
    *request = place->request;
    if (status != HX_OK) {
        *err = place->err;
    }
    pthread_mutex_unlock(&place->lock);
    return status;
}

void hx_shelf_put_back(hx_shelf *shelf, size_t scene, size_t reels)
{
    hx_shelf_place *place = &shelf->places[scene % shelf->place_count];
    pthread_mutex_lock(&place->lock);
    if (++place->reels_done == reels) {
        hx_scene_destroy(place->scene);
        place->scene = NULL;
        place->is_taken = false;
        place->reels_done = 0;
    }
    pthread_mutex_unlock(&place->lock);
}

#include "cmd/commands/stream/feed.h"

#include "cmd/os/descriptor.h"
#include "cmd/os/machine.h"
#include "cmd/os/message.h"
#include "cmd/os/signals.h"

#include <poll.h>

enum { LONGEST_WAIT_MILLIS = 100, READ_BYTES = 1 << 16 };

static hx_status read_more(hx_feed *feed, hx_error *err)
{
    struct pollfd wanted = {.fd = feed->descriptor, .events = POLLIN};
    if (poll(&wanted, 1, LONGEST_WAIT_MILLIS) <= 0) {
        return HX_OK;
    }
    uint8_t bytes[READ_BYTES];
    const ssize_t got = hx_read_some(feed->descriptor, bytes, sizeof bytes);
    const hx_status status =
        got >= 0 ? hx_splitter_add(&feed->splitter, (hx_bytes){bytes, (size_t)got}, err)
                 : hx_fail_system(err, feed->splitter.label, "read");
    feed->is_drained = got == 0 || status != HX_OK;
    return status;
}

static hx_status step(hx_feed *feed, hx_error *err)
{
    hx_file message;
    HX_TRY(hx_splitter_next(&feed->splitter, feed->is_drained, &message, err));
    if (message.bytes.size > 0) {
        return hx_story_take(&feed->story, &message, hx_clock_now(), err);
    }
    feed->is_over = feed->is_drained;
    return feed->is_over ? HX_OK : read_more(feed, err);
}

void hx_feed_step(hx_feed *feed)
{
    hx_error err;
    if (step(feed, &err) != HX_OK) {
        hx_complain_of_message(&feed->story.complaints, &err);
    }
}

void hx_feed_release(hx_feed *feed)
{
    hx_splitter_release(&feed->splitter);
    hx_story_release(&feed->story);
}

static void publish(hx_relay *relay)
{
    const hx_story *story = &relay->feed->story;
    hx_bulletin *slot = &relay->slots[relay->triple.writing];
    hx_page_assign(&slot->page, &story->page);
    slot->bad_messages = story->complaints.bad_messages;
    slot->complaint = story->complaints.latest;
    slot->is_over = relay->feed->is_over;
    hx_triple_publish(&relay->triple);
}

static void *relay_all(void *context)
{
    hx_relay *relay = context;
    while (!relay->feed->is_over && !atomic_load(&relay->must_stop)) {
        hx_feed_step(relay->feed);
        publish(relay);
    }
    return NULL;
}

static void empty_slots(hx_relay *relay)
{
    for (int i = 0; i < HX_TRIPLE_SLOTS; i++) {
        hx_page_release(&relay->slots[i].page);
    }
}

hx_status hx_relay_start(hx_relay *relay, hx_feed *feed, hx_error *err)
{
    *relay = (hx_relay){.feed = feed};
    hx_triple_init(&relay->triple);
    publish(relay);
    const hx_status status = hx_thread_start(&relay->thread, relay_all, relay, err);
    if (status != HX_OK) {
        empty_slots(relay);
    }
    return status;
}

const hx_bulletin *hx_relay_latest(hx_relay *relay)
{
    return &relay->slots[hx_triple_latest(&relay->triple)];
}

void hx_relay_stop(hx_relay *relay)
{
    atomic_store(&relay->must_stop, true);
    (void)pthread_join(relay->thread, NULL);
    empty_slots(relay);
}

bool hx_bulletin_is_spent(const hx_bulletin *bulletin, hx_micros time)
{
    return bulletin->is_over && time >= hx_scene_last_tick(bulletin->page.scene);
}

/* Cues as chimes, mixed in integers. */
#include "formats/io/little.h"
#include "formats/narration.h"
#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

enum {
    LIFE = (int64_t)HX_CUE_LIFE * HX_WAV_RATE / HX_SECOND, /* samples, as are the next three */
    ATTACK = HX_WAV_RATE / 250,
    HEAD_WIDTH = HX_WAV_RATE * 65 / 100000, /* the far ear hears a sound this much later */
    BLOCK = 1024,
    BYTES_A_SAMPLE = 4,
    PARTIALS = 3,
    /* A voice peaks below this, so that a few together stay under the knee. */
    LOUDEST = 14000,
    KNEE = 24000,
    HALF_LOUDNESS = 8 * HX_ONE,
};

typedef struct voice {
    int64_t start;  /* in samples; it is free from `start` + LIFE + HEAD_WIDTH */
    hx_angle pitch; /* turns a sample */
    int32_t partials;
    int32_t gains[2], delays[2];
} voice;

static int64_t sample_at(hx_micros time)
{
    return (time * HX_WAV_RATE + HX_SECOND / 2) / HX_SECOND;
}

/* Two ears cannot tell front from back, so what is behind sounds an octave lower. */
static voice voice_of(const hx_cue *cue)
{
    static const int64_t pentatonic_hz[] = {440, 495, 554, 659, 740, 880, 988};
    const bool is_behind = hx_cos(cue->turn) < -HX_ONE / 16;
    const int64_t hertz = pentatonic_hz[cue->timbre % HX_COUNT(pentatonic_hz)];
    const int32_t level =
        hx_mul(LOUDEST, hx_div(cue->loudness + HX_ONE, cue->loudness + HALF_LOUDNESS));
    const hx_fixed rightward = hx_sin(cue->turn);
    voice made = {.start = sample_at(cue->time),
                  .pitch = (hx_angle)((hertz << (is_behind ? 31 : 32)) / HX_WAV_RATE),
                  .partials = cue->muffled ? 1 : PARTIALS};
    for (int ear = 0; ear < 2; ear++) {
        /* At constant power, and never quite silent in the far ear. */
        const hx_fixed nearness = ear == 0 ? -rightward : rightward;
        const hx_angle pan = HX_DEGREES(45) + (hx_angle)hx_mul((int32_t)HX_DEGREES(35), nearness);
        made.gains[ear] = hx_mul(level, hx_sin(pan));
        made.delays[ear] = hx_mul(HEAD_WIDTH, hx_max(-nearness, 0));
    }
    return made;
}

static int32_t chime(const voice *sound, int ear, int64_t now)
{
    const int64_t age = now - sound->start - sound->delays[ear];
    if (age < 0 || age >= LIFE) {
        return 0;
    }
    const hx_fixed left = (hx_fixed)((LIFE - age) * HX_ONE / LIFE);
    hx_fixed strength = hx_mul(hx_min((int32_t)age * (HX_ONE / ATTACK), HX_ONE), left) * 4 / 7;
    hx_fixed wave = 0;
    /* Each overtone is half as strong, and dies sooner. */
    for (int32_t partial = 1; partial <= sound->partials; partial++, strength /= 2) {
        strength = hx_mul(strength, left);
        wave += hx_mul(strength, hx_sin(sound->pitch * (hx_angle)(age * partial)));
    }
    return wave * sound->gains[ear] / HX_ONE;
}

static int32_t strength_at(const voice *sound, int64_t now)
{
    const int64_t left = sound->start + LIFE + HEAD_WIDTH - now;
    return left > 0 ? (int32_t)left * (sound->gains[0] + sound->gains[1]) : 0;
}

/* Takes a free voice, or else the faintest. True if that cuts a cue short. */
static bool strike(voice *voices, const hx_cue *cue)
{
    const voice fresh = voice_of(cue);
    voice *faintest = &voices[0];
    for (int i = 1; i < HX_WAV_VOICES; i++) {
        if (strength_at(&voices[i], fresh.start) < strength_at(faintest, fresh.start)) {
            faintest = &voices[i];
        }
    }
    const bool was_sounding = strength_at(faintest, fresh.start) > 0;
    *faintest = fresh;
    return was_sounding;
}

/* Past the knee it bends towards the limit, and never clips. */
static int32_t limited(int32_t sum)
{
    const int32_t over = hx_abs(sum) - KNEE, room = INT16_MAX - KNEE;
    return over <= 0 ? sum : (sum < 0 ? -1 : 1) * (KNEE + over * room / (over + room));
}

static hx_status write_header(hx_sink sink, uint32_t data_size, hx_error *err)
{
    /* The format is 16 bytes long: PCM, two channels, the two rates, a sample's bytes, 16 bits. */
    uint8_t header[] = "RIFF....WAVEfmt \x10\0\0\0\1\0\2\0........\4\0\x10\0data....";
    const uint32_t size = sizeof header - 1;
    hx_put_little(&header[4], 4, size - 8 + data_size);
    hx_put_little(&header[24], 4, HX_WAV_RATE);
    hx_put_little(&header[28], 4, (uint64_t)HX_WAV_RATE * BYTES_A_SAMPLE);
    hx_put_little(&header[size - 4], 4, data_size);
    return sink.write(sink.context, header, size, err);
}

hx_status hx_check_wav_length(hx_micros from, hx_micros to, hx_error *err)
{
    if (to - from > HX_MAX_WAV_SECONDS * (hx_micros)HX_SECOND) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "a WAV file holds at most %d seconds; choose a part with --frames",
                       HX_MAX_WAV_SECONDS);
    }
    return HX_OK;
}

hx_status hx_write_wav(hx_sink sink, const hx_soundtrack *track, size_t *cut_short, hx_error *err)
{
    *cut_short = 0;
    HX_TRY(hx_check_wav_length(track->from, track->to, err));
    const int64_t first = sample_at(track->from), end = sample_at(track->to);
    HX_TRY(write_header(sink, (uint32_t)(end - first) * BYTES_A_SAMPLE, err));
    voice voices[HX_WAV_VOICES] = {0};
    size_t struck = 0;
    int64_t quiet_from = 0;
    for (int64_t now = first; now < end;) {
        uint8_t block[BLOCK * BYTES_A_SAMPLE], *next = block;
        for (; now < end && next < block + sizeof block; now++) {
            for (; struck < track->count && sample_at(track->cues[struck].time) <= now; struck++) {
                const hx_cue *cue = &track->cues[struck];
                *cut_short += strike(voices, cue) && cue->time >= track->from;
                quiet_from = sample_at(cue->time) + LIFE + HEAD_WIDTH;
            }
            for (int ear = 0; ear < 2; ear++) {
                int32_t sum = 0;
                for (int i = 0; i < HX_WAV_VOICES && now < quiet_from; i++) {
                    sum += chime(&voices[i], ear, now);
                }
                hx_put_little(next, 2, (uint16_t)limited(sum));
                next += 2;
            }
        }
        HX_TRY(sink.write(sink.context, block, (size_t)(next - block), err));
    }
    return HX_OK;
}

/* A position as the network's input. The twin of `bots/features.py`. */
#pragma once
#include "trail.h"

enum { FEATURES = 252, SECRETS = 3 * ROOMS };

static inline float *put_row(float *out, ByRoom row) {
    memcpy(out, &row, sizeof row);
    return out + ROOMS;
}

static inline float *put_one_of(float *out, int count, int which) {
    for (int i = 0; i < count; i++) out[i] = i == which;
    return out + count;
}

static inline float *put_secrets(float *out, const Duellist *seat) {
    out = put_one_of(out, ROOMS, seat->room);
    out = put_row(out, spread(seat->traps, 1));
    return put_one_of(out, ROOMS, seat->charge);
}

static inline float *put_public(float *out, const Duellist *seat, const Trail *trail) {
    ByRoom rooms = room_odds(trail);
    out = put_row(out, rooms);
    EACH_ROOM(room) *out++ = rooms[room] > 0;
    out = put_row(out, trap_odds(trail));
    out = put_one_of(out, 2, trail->traps - 1);
    *out++ = seat->charge != NONE;
    *out++ = seat->hits_taken;
    *out++ = seat->flooding;
    return out;
}

static inline float *put_memory(float *out, const Trail *trail) {
    for (const Deed *deed = trail->recent; deed < trail->recent + MEMORY; deed++) {
        out = put_one_of(out, USED_EFFECT, deed->kind - 1);
        out = put_one_of(out, ROOMS, deed->kind ? deed->room : NONE);
    }
    return out;
}

/* All that the mover knows. */
static inline float *put_features(float *out, const Game *game, const Trail trails[2]) {
    int me = game->mover;
    out = put_secrets(out, &game->seats[me]);
    out = put_public(out, &game->seats[me], &trails[me]);
    out = put_public(out, &game->seats[!me], &trails[!me]);
    *out++ = game->turn && game->active == me;
    *out++ = game->acted;
    *out++ = game->echoed;
    out = put_one_of(out, 4, game->energy);
    out = put_one_of(out, 3, game->debt - 1);
    out = put_memory(out, &trails[me]);
    return put_memory(out, &trails[!me]);
}

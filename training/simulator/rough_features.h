/* The kernels that show a table to a best response. The twin of `opponents/rough_features.py`. */
#pragma once
#include <string.h>

#include "games.h"

enum { ROUGH_FEATURES = 252, OBSERVED = ROUGH_FEATURES + ACTIONS + 3 * ROOMS + 2 };
enum { MOVED = 1, RETREATED, SHOT, LISTENED, ANSWERED, TRAPPED, DETONATED, USED_EFFECT };

FUNCTION void remember(Deed *latest, int kind, int room) {
    for (int age = DEEDS_KEPT - 1; age; age--) latest[age] = latest[age - 1];
    latest->kind = kind, latest->room = room;
}

/* Notes what each table's action is about to announce. */
KERNEL(follow, 64) {
    SHARED Listing listing;
    const Game *game = &batch->tables[index].game;
    RoughBeliefs *rough = &batch->rough_beliefs[index];
    int action = batch->actions[index], here = game->seats[game->mover].room;
    list_outcomes(&listing, game, rough->odds);
    update_odds(rough->odds, game, outcome_of(&listing, game, action), NULL, 0);
    Deed *latest = rough->latest[game->mover];
    ONCE if (game->debt != OWES_START) switch (kind_of(action)) {
        case GO: remember(latest, game->debt ? RETREATED : MOVED, NONE); break;
        case SHOOT: remember(latest, SHOT, here); break;
        case ANSWER: remember(latest, ANSWERED, action % ROOMS); break;
        case DETONATE: remember(latest, DETONATED, action % ROOMS); break;
        case LISTEN: remember(latest, LISTENED, NONE); break;
        case SET_TRAP: remember(latest, TRAPPED, NONE); break;
        case CHARGE:
        case EFFECT: remember(latest, USED_EFFECT, here);
    }
}

FUNCTION float *put_secret(float *out, const Game *game, int seat) {
    const Duellist *held = &game->seats[seat];
    out = put_one_of(out, ROOMS, game->turn || seat < game->mover ? held->room : NONE);
    for (int room = 0; room < ROOMS; room++) *out++ = HAS(held->traps, room);
    return put_one_of(out, ROOMS, held->charge);
}

FUNCTION float *put_public(float *out, const Game *game, int seat, const float *by_cell) {
    const Duellist *known = &game->seats[seat];
    for (int room = 0; room < ROOMS; room++) {
        out[room] = game->turn ? by_cell[room] : 1.f / ROOMS;
        out[ROOMS + room] = out[room] > 0;
        float trapped = 0;
        for (int here = 0; here < ROOMS; here++) trapped += by_cell[TRAP_CELLS + room * ROOMS + here];
        out[2 * ROOMS + room] = trapped;
    }
    out = put_one_of(out + 3 * ROOMS, 2, known->trap_count - 1);
    *out++ = known->charge != NONE, *out++ = known->hits_taken, *out++ = known->flooding;
    return out;
}

FUNCTION float *put_deeds(float *out, const Deed *latest) {
    for (const Deed *deed = latest; deed < latest + DEEDS_KEPT; deed++) {
        out = put_one_of(out, USED_EFFECT, deed->kind - 1);
        out = put_one_of(out, ROOMS, deed->kind ? deed->room : NONE);
    }
    return out;
}

/* The rough features for the mover, and the policy's chance of each action, which is 0 only for
   an illegal one. Then, for a critic alone, the other seat's secret and whether the rival moves. */
KERNEL(observe, 64) {
    SHARED float by_cell[2][CELLS];
    const Table *table = &batch->tables[index];
    const Game *game = &table->game;
    RoughBeliefs *rough = &batch->rough_beliefs[index];
    int me = game->mover;
    if (!game->turn && me == 0) {
        put_unplaced(rough->odds);
        ONCE memset(rough->latest, 0, sizeof rough->latest);
    }
    for (int seat = 0; seat < 2; seat++) sum_into_cells(by_cell[seat], &game->seats[seat], rough->odds[seat]);
    ONCE {
        float *out = put_secret(batch->observations + index * OBSERVED, game, me);
        out = put_public(out, game, me, by_cell[me]);
        out = put_public(out, game, !me, by_cell[!me]);
        *out++ = game->turn && game->active == me, *out++ = game->acted, *out++ = game->echoed;
        out = put_one_of(out, 4, game->energy);
        out = put_one_of(out, 3, game->debt - 1);
        out = put_deeds(out, rough->latest[me]);
        out = put_deeds(out, rough->latest[!me]);
        const float *chances = policy_at(batch, index) + number_of(game->seats[me]);
        int count = secret_count(&game->seats[me]);
        Set actions = legal(game);
        for (int action = 0; action < ACTIONS; action++)
            *out++ = HAS(actions, action) ? chances[action * count] : 0;
        put_one_of(put_secret(out, game, !me), 2, me != table->rival);
    }
}

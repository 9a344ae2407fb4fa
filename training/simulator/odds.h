/* Bayes' rule, and the networks' features. The twin of the engine's `position.py` and `encoding.py`. */
#pragma once
#include "batch.h"

#define FAINTEST 1e-12f /* what is possible never rounds down to impossible */
enum { CELL_SCALE = 4, SEAT_FEATURES = CELLS + 2 * ROOMS + 6 };

FUNCTION void normalise(float *odds, int count) {
    float sum = 0;
    WAIT();
    EACH(number, count) sum += odds[number];
    float scale = 1 / total(sum);
    EACH(number, count) if (odds[number] > 0) odds[number] = fmaxf(odds[number] * scale, FAINTEST);
    WAIT();
}

/* Fills `next` with one seat's odds after an outcome, and returns the chance of that seat's part in it.
   With no policy, a secret choice is taken to be random, and the others to say nothing. */
FUNCTION float odds_after(float *next, const float *odds, int seat, const Game *game, const Game *after,
                          Outcome outcome, const float *policy, float floor) {
    int count = secret_count(&game->seats[seat]), next_count = secret_count(&after->seats[seat]);
    float chance = 0;
    clear(next, next_count);
    EACH(number, count) {
        if (odds[number] == 0) continue;
        Duellist supposed = supposing(game->seats[seat], number);
        if (seat != game->mover) {
            if (!fits_other(outcome, supposed)) continue;
            chance += odds[number];
            ADD(next[number_of(other_after(outcome, supposed))], odds[number]);
        } else if (HAS(outcome.mine, supposed.room)) {
            Set actions = legal_for(game, &supposed);
            EACH_IN(action, actions & outcome.actions) {
                float taken = policy ? policy[action * count + number]
                                     : 1.f / SIZE(actions & (game->debt ? actions : outcome.actions));
                chance += odds[number] * taken;
                ADD(next[number_of(changed_by(supposed, action))], odds[number] * (taken + floor));
            }
        }
    }
    normalise(next, next_count);
    return total(chance) * (outcome.toss == NONE ? 1 : 0.5f);
}

/* Moves both seats' odds on, in place. */
FUNCTION void update_odds(float odds[2][SECRETS], const Game *game, Outcome outcome, const float *policy,
                          float floor) {
    SHARED float next[SECRETS];
    Game after = facts_after(*game, outcome);
    for (int seat = 0; seat < 2; seat++) {
        odds_after(next, odds[seat], seat, game, &after, outcome, policy, floor);
        EACH(number, secret_count(&after.seats[seat])) odds[seat][number] = next[number];
    }
    WAIT();
}

FUNCTION void sum_into_cells(float *by_cell, const Duellist *seat, const float *odds) {
    clear(by_cell, CELLS);
    EACH(number, secret_count(seat)) if (odds[number] > 0) {
        Cells cells = cells_of(supposing(*seat, number));
        EACH_CELL(cell, cells) ADD(by_cell[cell], odds[number]);
    }
    WAIT();
}

FUNCTION float *put_one_of(float *out, int count, int which) {
    for (int i = 0; i < count; i++) out[i] = i == which;
    return out + count;
}

FUNCTION void put_seat(float *features, const Game *game, int seat, const float *odds) {
    SHARED float by_cell[CELLS];
    const Duellist *known = &game->seats[seat];
    float *out = features + (seat == game->mover ? 0 : SEAT_FEATURES);
    sum_into_cells(by_cell, known, odds);
    EACH(cell, CELLS) out[cell] = CELL_SCALE * by_cell[cell];
    EACH(room, ROOMS) out[CELLS + room] = sqrtf(by_cell[room]), out[CELLS + ROOMS + room] = by_cell[room] > 0;
    ONCE {
        out = put_one_of(out + CELLS + 2 * ROOMS, 3, known->trap_count);
        out[0] = known->charge != NONE, out[1] = known->hits_taken, out[2] = known->flooding;
    }
}

FUNCTION void put_turn(float *features, const Game *game) {
    ONCE {
        float *out = put_one_of(features + 2 * SEAT_FEATURES, 4, game->energy);
        out = put_one_of(out, 4, game->debt);
        out[0] = game->turn && game->active == game->mover;
        out[1] = !game->turn && game->mover == 0;
        out[2] = game->acted, out[3] = game->echoed;
    }
}

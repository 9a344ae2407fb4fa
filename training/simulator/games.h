/* The kernels that play the games. */
#pragma once
#include "odds.h"

#define SHAKE_SPREAD 3.f /* a shake multiplies the odds of each room and trap by up to e to this power */
CONSTANT float EXPLORATIONS[] = {1 / 9.f, 4 / 9.f, 1}; /* as shares of the setting */

FUNCTION void put_unplaced(float odds[2][SECRETS]) {
    EACH(room, ROOMS) odds[0][room] = odds[1][room] = room == 0;
}

FUNCTION void deal(const Batch *batch, Table *table) {
    WAIT();
    ONCE {
        table->game = new_game(roll(&table->dice, 2));
        table->rival = roll(&table->dice, 2);
        table->judged = fraction(&table->dice) < batch->judged;
        table->exploration = table->judged ? 0 : batch->exploration * EXPLORATIONS[roll(&table->dice, 3)];
    }
    put_unplaced(table->odds);
    WAIT();
}

FUNCTION void put_features(const Batch *batch, int index) {
    const Table *table = &batch->tables[index];
    float *features = batch->features + index * FEATURES;
    for (int seat = 0; seat < 2; seat++) put_seat(features, &table->game, seat, table->odds[seat]);
    put_turn(features, &table->game);
}

/* Begins the first games. `actions` holds the seed. */
KERNEL(open_tables, 32) {
    ONCE batch->tables[index].dice = (Dice)batch->actions[index] << 32 | index;
    deal(batch, &batch->tables[index]);
    put_features(batch, index);
}

/* From the logits to the chance of each action for each secret of the mover. */
KERNEL(set_policy, 128) {
    const Table *table = &batch->tables[index];
    const Game *game = &table->game;
    const float *logits = batch->logits + index * LOGITS;
    float *policy = policy_at(batch, index);
    int count = secret_count(&game->seats[game->mover]);
    EACH(number, count) {
        if (table->odds[game->mover][number] == 0) continue;
        Duellist me = supposing(game->seats[game->mover], number);
        Cells cells = cells_of(me);
        Set actions = legal_for(game, &me);
        float logit[ACTIONS], highest = -INFINITY, sum = 0;
        EACH_IN(action, actions) {
            logit[action] = 0;
            EACH_CELL(cell, cells) {
                int column = batch->columns[cell * ACTIONS + action];
                if (column != NONE) logit[action] += logits[column];
            }
            highest = fmaxf(highest, logit[action]);
        }
        EACH_IN(action, actions) sum += logit[action] = expf(fmaxf(logit[action] - highest, -30));
        EACH_IN(action, actions) policy[action * count + number] = logit[action] / sum;
    }
}

FUNCTION int any_kind_of_action(Dice *dice, Set actions) {
    Set kinds = 0;
    EACH_IN(action, actions) kinds |= ONLY(kind_of(action));
    int kind = any_of(dice, kinds);
    return kind < LISTEN ? any_of(dice, actions & EVERY_ROOM << kind) : kind;
}

FUNCTION int drawn_from(const float *policy, const Game *game, Dice *dice) {
    const Duellist *me = &game->seats[game->mover];
    float rest = fraction(dice);
    int drawn = NONE;
    EACH_IN(action, legal(game)) if (rest >= 0) {
        drawn = action;
        rest -= policy[action * secret_count(me) + number_of(*me)];
    }
    return drawn;
}

/* Picks each table's next action. A backup has left the best one there. */
KERNEL(choose, 32) {
    Table *table = &batch->tables[index];
    int32_t *action = &batch->actions[index];
    bool rival_moves = table->game.mover == table->rival;
    ONCE {
        if (!table->rows) *action = NONE;
        else if (rival_moves && fraction(&table->dice) < table->exploration)
            *action = any_kind_of_action(&table->dice, legal(&table->game));
        else if (!rival_moves || !table->judged)
            *action = drawn_from(policy_at(batch, index), &table->game, &table->dice);
    }
}

/* Now and then gives a seat other odds than the policy led to, so that the networks learn those too. */
FUNCTION void shake(const Batch *batch, Table *table) {
    SHARED int seat;
    SHARED float by_room[ROOMS], by_trap[ROOMS];
    ONCE {
        seat = !table->judged && fraction(&table->dice) < batch->shake ? (int)roll(&table->dice, 2) : NONE;
        for (int room = 0; seat != NONE && room < ROOMS; room++) {
            by_room[room] = expf(SHAKE_SPREAD * fraction(&table->dice));
            by_trap[room] = expf(SHAKE_SPREAD * fraction(&table->dice));
        }
    }
    WAIT();
    if (seat == NONE) return;
    int count = secret_count(&table->game.seats[seat]);
    EACH(number, count) {
        Duellist supposed = supposing(table->game.seats[seat], number);
        table->odds[seat][number] *= by_room[supposed.room];
        EACH_IN(trap, supposed.traps) table->odds[seat][number] *= by_trap[trap];
    }
    normalise(table->odds[seat], count);
}

/* Plays each table's action, unless it is NONE. A game that ends is reported, and the next is dealt. */
KERNEL(advance, 64) {
    SHARED Listing listing;
    Table *table = &batch->tables[index];
    Game *game = &table->game;
    float *tallies = batch->tallies + index * TALLIES;
    int action = batch->actions[index];
    ONCE batch->results[index] = batch->lengths[index] = 0;
    if (action == NONE) return;
    list_outcomes(&listing, game, table->odds);
    update_odds(table->odds, game, outcome_of(&listing, game, action), policy_at(batch, index), batch->floor);
    ONCE play(game, action), tallies[POSITIONS]++;
    WAIT();
    if (game->winner != NONE || game->turn > TURN_LIMIT) {
        ONCE {
            batch->results[index] = game->winner == NONE ? 0 : game->winner == table->rival ? 1 : -1;
            batch->lengths[index] = game->turn;
            tallies[GAMES]++, tallies[TURNS] += game->turn;
            tallies[RIVAL_POINTS] += (1 + batch->results[index]) / 2;
        }
        deal(batch, table);
    } else shake(batch, table);
    put_features(batch, index);
}

/* The kernels that look one announcement ahead, and work out the networks' gradients. */
#pragma once
#include "odds.h"

/* Gives each possible outcome of the table a row, if there are enough left. */
KERNEL(claim_rows, 32) {
    SHARED Listing listing;
    Table *table = &batch->tables[index];
    list_outcomes(&listing, &table->game, table->odds);
    ONCE {
        table->first_row = claim(batch->rows_used, listing.count);
        table->rows = table->first_row + listing.count <= batch->row_count ? listing.count : 0;
    }
    WAIT();
    EACH(i, table->rows) {
        Row *row = &batch->rows[table->first_row + i];
        row->outcome = listing.outcomes[i], row->table = index;
    }
}

/* The features and the chances of the position that a row leads to. */
KERNEL(fill_rows, 32) {
    SHARED float next[SECRETS];
    Row *row = &batch->rows[index];
    const Table *table = &batch->tables[row->table];
    if (index < table->first_row || index >= table->first_row + table->rows) return; /* unclaimed */
    Game after = facts_after(table->game, row->outcome);
    float *features = batch->row_features + (int64_t)index * FEATURES;
    for (int seat = 0; seat < 2; seat++) {
        float chance = odds_after(next, table->odds[seat], seat, &table->game, &after, row->outcome,
                                  policy_at(batch, row->table), batch->floor);
        put_seat(features, &after, seat, next);
        ONCE row->chances[seat] = chance;
    }
    put_turn(features, &after);
    ONCE row->mover = after.mover, row->winner = after.winner;
}

/* What a row adds to the value of a seat that would hold this secret after it. */
FUNCTION float row_worth(const Batch *batch, int index, int seat, Duellist after) {
    const Row *row = &batch->rows[index];
    if (row->winner != NONE) return row->chances[!seat] * (row->winner == seat ? 1 : -1);
    const float *by_cell = batch->row_values + (int64_t)index * VALUES + (seat == row->mover ? 0 : CELLS);
    float value = fminf(fmaxf(sum_over(cells_of(after), by_cell), -1), 1);
    return row->chances[!seat] * value * (row->outcome.actions == ONLY(END_TURN) ? batch->discount : 1);
}

FUNCTION void back_up_mover(float *worth, const Batch *batch, const Table *table, Duellist me, Set actions) {
    EACH_IN(action, actions) worth[action] = 0;
    for (int row = table->first_row; row < table->first_row + table->rows; row++) {
        Outcome outcome = batch->rows[row].outcome;
        if (HAS(outcome.mine, me.room))
            EACH_IN(action, actions & outcome.actions)
                worth[action] += row_worth(batch, row, table->game.mover, changed_by(me, action));
    }
}

FUNCTION float back_up_other(const Batch *batch, const Table *table, Duellist them) {
    float worth = 0;
    for (int row = table->first_row; row < table->first_row + table->rows; row++) {
        Outcome outcome = batch->rows[row].outcome;
        if (fits_other(outcome, them))
            worth += row_worth(batch, row, !table->game.mover, other_after(outcome, them));
    }
    return worth;
}

/* Shots at a room that is ruled out, and listening for a seat whose room is known. */
FUNCTION Set wasted_actions(const float *features) {
    Set hideouts = 0;
    for (int room = 0; room < ROOMS; room++) hideouts |= features[SEAT_FEATURES + room] > 0 ? ONLY(room) : 0;
    return (EVERY_ROOM ^ hideouts) << SHOOT | (SIZE(hideouts) == 1 ? ONLY(LISTEN) : 0);
}

/* Adds one secret's policy gradient, and returns its weighted entropy. `gain` begins as the values. */
FUNCTION float improve(float *gradients, const Batch *batch, Cells cells, Set actions, const float *chance,
                       float *gain, Set wasted, float weight) {
    float mean = 0, entropy = 0, revived = 0;
    EACH_IN(action, actions) {
        float surprise = -logf(chance[action]);
        gain[action] += batch->entropy * surprise - (HAS(wasted, action) ? batch->waste : 0);
        mean += chance[action] * gain[action], entropy += chance[action] * surprise;
    }
    EACH_IN(action, actions) revived += batch->revival * fmaxf(gain[action] - mean, 0);
    EACH_IN(action, actions) {
        float advantage = gain[action] - mean;
        float pull = chance[action] * (advantage - revived) + batch->revival * fmaxf(advantage, 0);
        EACH_CELL(cell, cells) {
            int column = batch->columns[cell * ACTIONS + action];
            if (column != NONE) ADD(gradients[column], -weight * pull);
        }
    }
    return weight * entropy;
}

/* For the judge, only the rival's values are fitted, and to its best action instead of the average. */
FUNCTION void back_up(const Batch *batch, int index, bool for_judge) {
    SHARED float by_logit[LOGITS], by_value[VALUES];
    const Table *table = &batch->tables[index];
    const Game *game = &table->game;
    const float *policy = policy_at(batch, index);
    Set wasted = wasted_actions(batch->features + index * FEATURES);
    float loss = 0, entropy = 0, regret = 0;
    clear(by_logit, LOGITS), clear(by_value, VALUES);

    for (int seat = 0; seat < 2 && table->rows; seat++) {
        if (for_judge && seat != table->rival) continue;
        const float *odds = table->odds[seat];
        int count = secret_count(&game->seats[seat]), held = number_of(game->seats[seat]);
        int side = seat == game->mover ? 0 : CELLS;
        float roots = 0;
        EACH(number, count) roots += sqrtf(sqrtf(odds[number]));
        roots = total(roots);

        EACH(number, count) {
            if (odds[number] == 0) continue;
            /* Unlikely secrets count too, as a rival may hold one on purpose. */
            float weight = (odds[number] + sqrtf(sqrtf(odds[number])) / roots) / 2;
            if (seat == table->rival) weight += batch->focus * ((number == held) - weight);
            Duellist supposed = supposing(game->seats[seat], number);
            Cells cells = cells_of(supposed);
            float target = 0;
            if (seat == game->mover) {
                Set actions = legal_for(game, &supposed);
                float worth[ACTIONS], chance[ACTIONS];
                int best = FIRST(actions);
                back_up_mover(worth, batch, table, supposed, actions);
                EACH_IN(action, actions) {
                    chance[action] = policy[action * count + number];
                    target += chance[action] * worth[action];
                    if (worth[action] > worth[best]) best = action;
                }
                regret += weight * (worth[best] - target);
                if (number == held) batch->actions[index] = best;
                if (for_judge) target = worth[best];
                else entropy += improve(by_logit, batch, cells, actions, chance, worth, wasted, weight);
            } else target = back_up_other(batch, table, supposed);

            float error = sum_over(cells, batch->values + index * VALUES + side) - target;
            loss += weight * error * error;
            EACH_CELL(cell, cells) ADD(by_value[side + cell], weight * error);
        }
    }

    loss = total(loss), entropy = total(entropy), regret = total(regret);
    EACH(i, VALUES) batch->value_gradients[index * VALUES + i] = by_value[i];
    if (!for_judge) EACH(i, LOGITS) batch->logit_gradients[index * LOGITS + i] = by_logit[i];
    ONCE {
        float *tallies = batch->tallies + index * TALLIES;
        if (for_judge) tallies[JUDGE_LOSS] += loss;
        else tallies[VALUE_LOSS] += loss / 2, tallies[ENTROPY] += entropy, tallies[REGRET] += regret;
    }
}

KERNEL(back_up_average, 128) { back_up(batch, index, false); }
KERNEL(back_up_best, 128) { back_up(batch, index, true); }

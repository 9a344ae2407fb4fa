/* The memory that the kernels work on. Python owns all of it, and mirrors `Batch` in `batch.py`. */
#pragma once
#include "dice.h"
#include "outcomes.h"

enum { FEATURES = 368, LOGITS = 1664, VALUES = 2 * CELLS, TURN_LIMIT = 200 };

/* One game, with its real secrets and its public odds. */
typedef struct {
    Game game;         /* first, so that a test can read it */
    int32_t rival;     /* the seat that may depart from the policy */
    int32_t judged;    /* whether the rival takes its best action */
    float exploration; /* how often it takes a random one */
    int32_t first_row, rows; /* of its outcomes; none if it must wait for room */
    Dice dice;
    float odds[2][SECRETS];
} Table;

/* One outcome of one table, about to be valued. */
typedef struct {
    Outcome outcome;
    int32_t table;
    int32_t mover, winner; /* afterwards */
    float chances[2];      /* that each seat's part in it comes about */
} Row;

enum { DEEDS_KEPT = 5 };
typedef struct {
    int8_t kind, room; /* kind 0 is an empty slot */
} Deed;

/* Behind the rough features: the odds if every secret choice were random, and the latest actions. */
typedef struct {
    float odds[2][SECRETS];
    Deed latest[2][DEEDS_KEPT]; /* newest first */
} RoughBeliefs;

enum { POSITIONS, VALUE_LOSS, JUDGE_LOSS, ENTROPY, REGRET, GAMES, RIVAL_POINTS, TURNS, TALLIES };

typedef struct {
    const int32_t *columns; /* for each cell and action, its place among the logits, or NONE */

    /* One entry a table. */
    Table *tables;
    RoughBeliefs *rough_beliefs;
    float *features, *logits, *values;
    float *policy; /* for each action, the chance that each secret of the mover takes it */
    float *logit_gradients, *value_gradients;
    int32_t *actions; /* to play next */
    float *results;   /* the rival's, if the last action ended a game: 1, 0 or -1 */
    int32_t *lengths; /* that game's turns, or 0 */
    float *tallies;
    float *observations;

    /* One entry a row. */
    Row *rows;
    float *row_features, *row_values;
    int32_t *rows_used;

    int32_t row_count;
    /* `learners/self_play.py` explains these. */
    float floor, discount, entropy, revival, waste, focus, exploration, shake, judged;
} Batch;

FUNCTION float *policy_at(const Batch *batch, int table) {
    return batch->policy + (int64_t)table * ACTIONS * SECRETS;
}

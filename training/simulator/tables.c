/* Many games at once, each stopped at a decision for a network. Python owns all the memory. */
#include "dice.h"
#include "features.h"

enum { TURN_LIMIT = 200, LONGEST_OPENING = 24 };

typedef struct {
    Game game; /* first, so that Python can read it */
    Trail trails[2];
    Dice dice;
    int32_t random_openings; /* games in a hundred */
} Table;

int table_size(void) { return sizeof(Table); }

static bool finished(const Game *game) { return game->winner != NONE || game->turn > TURN_LIMIT; }

void play_one(Table *table, int action) {
    follow(table->trails, &table->game, action);
    play(&table->game, action);
}

static void play_forced_actions(Table *table) {
    while (!finished(&table->game) && SIZE(legal(&table->game)) == 1)
        play_one(table, FIRST(legal(&table->game)));
}

static void deal(Table *table) {
    do {
        table->game = new_game(roll(&table->dice, 2));
        table->trails[0] = table->trails[1] = new_trail();
        if ((int)roll(&table->dice, 100) < table->random_openings)
            for (int left = 2 + roll(&table->dice, LONGEST_OPENING); left && !finished(&table->game); left--)
                play_one(table, any_of(&table->dice, legal(&table->game)));
        play_forced_actions(table);
    } while (finished(&table->game));
}

void open_tables(Table *tables, int count, const uint64_t *seeds, int random_openings) {
    for (int i = 0; i < count; i++) {
        tables[i] = (Table){.dice = seeds[i], .random_openings = random_openings};
        deal(&tables[i]);
    }
}

/* Each row of `rows` gets the mover's features, then what only a critic may see: the other seat's secrets
   and, at the first `rivalled` tables, where the seats play differently, which of them moves. */
void observe(const Table *tables, int count, int rivalled, float *rows, bool *allowed, int32_t *movers) {
    for (const Table *table = tables; table < tables + count; table++) {
        const Game *game = &table->game;
        rows = put_features(rows, game, table->trails);
        rows = put_secrets(rows, &game->seats[!game->mover]);
        rows = put_one_of(rows, 2, table < tables + rivalled ? game->mover : NONE);
        Set actions = legal(game);
        for (int action = 0; action < ACTIONS; action++) *allowed++ = HAS(actions, action);
        *movers++ = game->mover;
    }
}

/* A game that ends reports its length and seat 0's result (1, 0 or -1), and the next is dealt.
   Returns the first table given an illegal action, or NONE. */
int step(Table *tables, int count, const int64_t *actions, float *results, int32_t *lengths) {
    for (int i = 0; i < count; i++) {
        Game *game = &tables[i].game;
        if (actions[i] < 0 || actions[i] >= ACTIONS || !HAS(legal(game), actions[i])) return i;
        play_one(&tables[i], actions[i]);
        play_forced_actions(&tables[i]);
        results[i] = game->winner == NONE ? 0 : 1 - 2 * game->winner;
        lengths[i] = finished(game) ? game->turn : 0;
        if (lengths[i]) deal(&tables[i]);
    }
    return NONE;
}

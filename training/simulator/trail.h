/* What public events say about one seat. The twin of `bots/odds.py` and `bots/casebook.py`. */
#pragma once
#include <string.h>

#include "rules.h"

enum { TRAP_SETS = 1 << ROOMS, LAYOUTS = 37, MEMORY = 5 };
static const float FAINTEST = 1e-9f; /* what is possible never rounds down to impossible */

typedef enum { MOVED = 1, RETREATED, SHOT, LISTENED, ANSWERED, TRAPPED, DETONATED, USED_EFFECT } DeedKind;
typedef struct {
    int8_t kind, room; /* kind 0 is an empty slot */
} Deed;

typedef float ByRoom __attribute__((vector_size(ROOMS * sizeof(float)), aligned(4)));
typedef struct {
    ByRoom odds[LAYOUTS]; /* of each layout of traps together with each room */
    Deed recent[MEMORY];  /* newest first */
    int8_t traps;
} Trail;

/* Layouts are numbered by size: none, the 8 single traps, the 28 pairs. */
static const int FIRST_LAYOUT[] = {0, 1, 1 + ROOMS, LAYOUTS};
static int traps_in[LAYOUTS], layout_of[TRAP_SETS];
#define EACH_LAYOUT(layout, trail) \
    for (int layout = FIRST_LAYOUT[(trail)->traps]; layout < FIRST_LAYOUT[(trail)->traps + 1]; layout++)
#define EACH_ROOM(room) for (int room = 0; room < ROOMS; room++)

__attribute__((constructor)) static void number_layouts(void) {
    for (int size = 0, layout = 0; size <= 2; size++)
        for (int traps = 0; traps < TRAP_SETS; traps++)
            if (SIZE(traps) == size) traps_in[layout] = traps, layout_of[traps] = layout++;
}

static inline Trail new_trail(void) { return (Trail){.odds = {(ByRoom){0} + 1.f / ROOMS}}; }

static inline ByRoom spread(Set rooms, float each) {
    ByRoom row;
    EACH_ROOM(room) row[room] = HAS(rooms, room) ? each : 0;
    return row;
}

static inline float total(ByRoom row) {
    float sum = 0;
    EACH_ROOM(room) sum += row[room];
    return sum;
}

static inline ByRoom room_odds(const Trail *trail) {
    ByRoom sum = {0};
    EACH_LAYOUT(layout, trail) sum += trail->odds[layout];
    return sum;
}

static inline ByRoom trap_odds(const Trail *trail) {
    ByRoom sum = {0};
    EACH_LAYOUT(layout, trail) sum += spread(traps_in[layout], total(trail->odds[layout]));
    return sum;
}

static inline void rescale(Trail *trail) {
    float scale = 1 / total(room_odds(trail));
    EACH_LAYOUT(layout, trail) EACH_ROOM(room) {
        float odds = trail->odds[layout][room] * scale;
        trail->odds[layout][room] = odds > 0 && odds < FAINTEST ? FAINTEST : odds;
    }
}

static inline void weigh(Trail *trail, ByRoom likelihood) {
    EACH_LAYOUT(layout, trail) trail->odds[layout] *= likelihood;
    rescale(trail);
}

static inline void confine(Trail *trail, Set rooms) { weigh(trail, spread(rooms, 1)); }

static inline void hear(Trail *trail, int answer) {
    ByRoom likelihood;
    EACH_ROOM(room) likelihood[room] = (float)HAS(DOORS[room], answer) / SIZE(DOORS[room]);
    weigh(trail, likelihood);
}

static inline void wander(Trail *trail, const Game *game) {
    ByRoom exits[ROOMS];
    EACH_ROOM(room) exits[room] = spread(dry_doors(game, room), 1.f / SIZE(dry_doors(game, room)));
    EACH_LAYOUT(layout, trail) {
        ByRoom after = {0};
        EACH_ROOM(room) after += exits[room] * trail->odds[layout][room];
        trail->odds[layout] = after;
    }
    rescale(trail);
}

static inline void drop(Trail *trail, int from, int to) {
    EACH_LAYOUT(layout, trail) {
        trail->odds[layout][to] += trail->odds[layout][from];
        trail->odds[layout][from] = 0;
    }
}

static inline void add_trap(Trail *trail) {
    EACH_LAYOUT(layout, trail) {
        EACH_ROOM(room) if (!HAS(traps_in[layout], room))
            trail->odds[layout_of[traps_in[layout] | ONLY(room)]][room] += trail->odds[layout][room];
        trail->odds[layout] = (ByRoom){0};
    }
    trail->traps++;
    rescale(trail);
}

static inline void remove_trap(Trail *trail, int room) {
    EACH_LAYOUT(layout, trail) {
        if (HAS(traps_in[layout], room))
            trail->odds[layout_of[traps_in[layout] ^ ONLY(room)]] = trail->odds[layout];
        trail->odds[layout] = (ByRoom){0};
    }
    trail->traps--;
    rescale(trail);
}

static inline void remember(Trail *trail, DeedKind kind, int room) {
    memmove(trail->recent + 1, trail->recent, (MEMORY - 1) * sizeof(Deed));
    trail->recent[0] = (Deed){kind, room};
}

/* Everyone learns whether the seat is in this room. */
static inline void probe(Trail *trail, int room, int actual) {
    confine(trail, room == actual ? ONLY(room) : ~ONLY(room));
}

static inline void follow_effect(Trail *mine, Trail *theirs, const Game *game) {
    int origin = game->seats[game->mover].room, hideout = game->seats[!game->mover].room;
    remember(mine, USED_EFFECT, origin);
    confine(mine, ONLY(origin));
    switch (origin) {
    case BALCONY: drop(mine, BALCONY, KITCHEN); break;
    case FOYER: confine(theirs, HAS(UPSTAIRS, hideout) ? ONLY(hideout) : ~UPSTAIRS); break;
    case BEDROOM: probe(theirs, BASEMENT, hideout); break;
    case LIBRARY:
        if (game->seats[0].flooding || game->seats[1].flooding) probe(theirs, KITCHEN, hideout);
        drop(theirs, KITCHEN, BASEMENT);
    }
}

/* Note what an action is about to announce. Call it before `play`. */
static inline void follow(Trail trails[2], const Game *game, int action) {
    if (game->debt == OWES_START) return;
    const Duellist *me = &game->seats[game->mover], *them = &game->seats[!game->mover];
    Trail *mine = &trails[game->mover], *theirs = &trails[!game->mover];
    int room = action % ROOMS;
    switch (kind_of(action)) {
    case GO: remember(mine, game->debt ? RETREATED : MOVED, NONE), wander(mine, game); break;
    case SHOOT:
        remember(mine, SHOT, me->room), confine(mine, ONLY(me->room)), probe(theirs, room, them->room);
        break;
    case ANSWER: remember(mine, ANSWERED, room), hear(mine, room); break;
    case DETONATE:
        remember(mine, DETONATED, room), remove_trap(mine, room), probe(theirs, room, them->room);
        break;
    case LISTEN: remember(mine, LISTENED, NONE); break;
    case SET_TRAP: remember(mine, TRAPPED, NONE), add_trap(mine); break;
    case CHARGE:
    case EFFECT: follow_effect(mine, theirs, game); break;
    case END_TURN:
        if (them->charge != NONE) probe(mine, them->charge, me->room);
    }
}

/* The rules on the standard mansion, without checks: a caller plays only what `legal` allows. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { BEDROOM, HALL, LIBRARY, BALCONY, KITCHEN, DINING_ROOM, FOYER, BASEMENT, ROOMS };
enum { NONE = -1 };

/* Action numbers. The first five are followed by one number a room; GO is a start, move or retreat. */
enum {
    GO = 0, SHOOT = 8, ANSWER = 16, DETONATE = 24, CHARGE = 32,
    LISTEN = 40, SET_TRAP, EFFECT, END_TURN, ACTIONS
};

typedef uint64_t Set; /* of rooms or of actions, one bit each */
#define ONLY(member) ((Set)1 << (member))
#define HAS(set, member) ((set) >> (member) & 1)
#define SIZE(set) __builtin_popcountll(set)
#define FIRST(set) __builtin_ctzll(set)

#define EVERY_ROOM (ONLY(ROOMS) - 1)
#define UPSTAIRS (ONLY(BEDROOM) | ONLY(HALL) | ONLY(LIBRARY) | ONLY(BALCONY))

static const Set DOORS[ROOMS] = {
    [BEDROOM] = ONLY(HALL) | ONLY(KITCHEN),
    [HALL] = ONLY(BEDROOM) | ONLY(LIBRARY) | ONLY(BALCONY),
    [LIBRARY] = ONLY(HALL) | ONLY(BASEMENT),
    [BALCONY] = ONLY(HALL) | ONLY(FOYER),
    [KITCHEN] = ONLY(BEDROOM) | ONLY(DINING_ROOM) | ONLY(FOYER),
    [DINING_ROOM] = ONLY(KITCHEN) | ONLY(FOYER) | ONLY(BASEMENT),
    [FOYER] = ONLY(BALCONY) | ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(BASEMENT),
    [BASEMENT] = ONLY(LIBRARY) | ONLY(DINING_ROOM) | ONLY(FOYER),
};

static const Set FIRING_LINES[ROOMS] = {
    [BEDROOM] = ONLY(BEDROOM) | ONLY(HALL) | ONLY(BALCONY),
    [HALL] = UPSTAIRS,
    [LIBRARY] = ONLY(LIBRARY) | ONLY(HALL) | ONLY(BALCONY),
    [BALCONY] = ONLY(BALCONY) | ONLY(HALL) | ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(FOYER),
    [KITCHEN] = ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(FOYER),
    [DINING_ROOM] = ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(FOYER),
    [FOYER] = ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(FOYER),
    [BASEMENT] = ONLY(BASEMENT) | ONLY(DINING_ROOM) | ONLY(FOYER),
};

typedef enum { OWES_NOTHING, OWES_START, OWES_ANSWER, OWES_RETREAT } Debt;

typedef struct {
    int32_t room, traps, charge, hits_taken, flooding;
} Duellist;

typedef struct {
    Duellist seats[2];
    int32_t turn, active, energy, acted, echoed;
    int32_t mover; /* who must act now: the active seat, or the one with a debt */
    int32_t debt;
    int32_t winner;
} Game;

/* `first` is the toss, which nobody may look at until both have started. */
static inline Game new_game(int first) {
    Duellist unplaced = {.room = NONE, .charge = NONE};
    return (Game){.seats = {unplaced, unplaced}, .active = first, .debt = OWES_START, .winner = NONE};
}

static inline Set dry_doors(const Game *game, int room) {
    bool flooded = game->seats[0].flooding || game->seats[1].flooding;
    return DOORS[room] & ~(flooded ? ONLY(BASEMENT) : 0);
}

static inline Set legal_effects(const Game *game, const Duellist *me) {
    switch (me->room) {
    case KITCHEN: return game->acted ? 0 : ONLY(EFFECT);
    case FOYER: return game->echoed ? 0 : ONLY(EFFECT);
    case BALCONY: return ONLY(EFFECT);
    case BEDROOM:
    case LIBRARY: return game->energy ? ONLY(EFFECT) : 0;
    case BASEMENT: return game->energy && me->charge == NONE ? (EVERY_ROOM ^ ONLY(BASEMENT)) << CHARGE : 0;
    default: return 0;
    }
}

static inline Set legal(const Game *game) {
    const Duellist *me = &game->seats[game->mover];
    if (game->debt == OWES_START) return EVERY_ROOM << GO;
    if (game->debt == OWES_ANSWER) return DOORS[me->room] << ANSWER;
    if (game->debt == OWES_RETREAT) return dry_doors(game, me->room) << GO;

    Set actions = ONLY(END_TURN) | legal_effects(game, me);
    if (game->energy >= 1) {
        actions |= dry_doors(game, me->room) << GO | ONLY(LISTEN) | (Set)me->traps << DETONATE;
        if (SIZE(me->traps) < 2 && !HAS(me->traps, me->room)) actions |= ONLY(SET_TRAP);
    }
    if (game->energy >= 2) actions |= FIRING_LINES[me->room] << SHOOT;
    return actions;
}

static inline void owe(Game *game, int seat, Debt debt) {
    game->mover = seat;
    game->debt = debt;
}

/* The active seat attacks a room. */
static inline bool strike(Game *game, int room) {
    Duellist *victim = &game->seats[!game->active];
    if (victim->room != room) return false;
    if (++victim->hits_taken == 2) game->winner = game->active;
    return true;
}

static inline void begin_turn(Game *game, int seat) {
    Duellist *me = &game->seats[seat];
    game->turn++;
    game->active = game->mover = seat;
    game->energy = 2;
    game->acted = game->echoed = me->flooding = false;
    if (me->charge != NONE) strike(game, me->charge);
    me->charge = NONE;
}

static inline void use_effect(Game *game) {
    int other = !game->active;
    Duellist *me = &game->seats[game->active], *them = &game->seats[other];
    switch (me->room) {
    case KITCHEN: game->energy++; break;
    case BALCONY: me->room = KITCHEN; break;
    case FOYER:
        game->echoed = true;
        if (!HAS(UPSTAIRS, them->room)) owe(game, other, OWES_ANSWER);
        break;
    case BEDROOM:
        game->energy--;
        me->flooding = true;
        if (strike(game, BASEMENT)) owe(game, other, OWES_RETREAT);
        break;
    case LIBRARY:
        game->energy--;
        if (them->room != KITCHEN) break;
        them->room = BASEMENT;
        if ((me->flooding || them->flooding) && strike(game, BASEMENT)) owe(game, other, OWES_RETREAT);
    }
}

/* An action's number with its room taken off. */
static inline int kind_of(int action) { return action < LISTEN ? action - action % ROOMS : action; }

static inline void play(Game *game, int action) {
    int seat = game->mover, room = action % ROOMS;
    Duellist *me = &game->seats[seat];
    if (game->debt != OWES_NOTHING) {
        Debt paid = game->debt;
        if (paid != OWES_ANSWER) me->room = room;
        owe(game, game->active, OWES_NOTHING);
        if (paid == OWES_START && seat == 0) owe(game, 1, OWES_START);
        if (paid == OWES_START && seat == 1) begin_turn(game, game->active);
        return;
    }
    game->acted = true;
    switch (kind_of(action)) {
    case GO: game->energy--, me->room = room; break;
    case SHOOT: game->energy -= 2, strike(game, room), owe(game, seat, OWES_RETREAT); break;
    case DETONATE: game->energy--, me->traps ^= ONLY(room), strike(game, room); break;
    case CHARGE: game->energy--, me->charge = room; break;
    case LISTEN: game->energy--, owe(game, !seat, OWES_ANSWER); break;
    case SET_TRAP: game->energy--, me->traps |= ONLY(me->room); break;
    case EFFECT: use_effect(game); break;
    case END_TURN: begin_turn(game, !seat);
    }
}

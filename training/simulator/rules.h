/* The rules on the standard mansion, without checks: a caller plays only what `legal` allows. */
#pragma once
#include "parallel.h"

enum { BEDROOM, HALL, LIBRARY, BALCONY, KITCHEN, DINING_ROOM, FOYER, BASEMENT, ROOMS };
enum { NONE = -1 };

/* Action numbers. The first five are followed by one number a room; GO is a start, move or retreat. */
enum {
    GO = 0, SHOOT = 8, ANSWER = 16, DETONATE = 24, CHARGE = 32,
    LISTEN = 40, SET_TRAP, EFFECT, END_TURN, ACTIONS
};

typedef unsigned long long Set; /* of rooms or of actions, one bit each */
#define ONLY(member) ((Set)1 << (member))
#define HAS(set, member) ((set) >> (member) & 1)
#define EACH_IN(member, set) \
    for (Set left = (set), member; left && (member = FIRST(left), true); left &= left - 1)

#define EVERY_ROOM (ONLY(ROOMS) - 1)
#define UPSTAIRS (ONLY(BEDROOM) | ONLY(HALL) | ONLY(LIBRARY) | ONLY(BALCONY))

CONSTANT Set DOORS[ROOMS] = {
    /* bedroom */ ONLY(HALL) | ONLY(KITCHEN),
    /* hall */ ONLY(BEDROOM) | ONLY(LIBRARY) | ONLY(BALCONY),
    /* library */ ONLY(HALL) | ONLY(BASEMENT),
    /* balcony */ ONLY(HALL) | ONLY(FOYER),
    /* kitchen */ ONLY(BEDROOM) | ONLY(DINING_ROOM) | ONLY(FOYER),
    /* dining room */ ONLY(KITCHEN) | ONLY(FOYER) | ONLY(BASEMENT),
    /* foyer */ ONLY(BALCONY) | ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(BASEMENT),
    /* basement */ ONLY(LIBRARY) | ONLY(DINING_ROOM) | ONLY(FOYER),
};

CONSTANT Set FIRING_LINES[ROOMS] = {
    /* bedroom */ ONLY(BEDROOM) | ONLY(HALL) | ONLY(BALCONY),
    /* hall */ UPSTAIRS,
    /* library */ ONLY(LIBRARY) | ONLY(HALL) | ONLY(BALCONY),
    /* balcony */ ONLY(BALCONY) | ONLY(HALL) | ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(FOYER),
    /* kitchen */ ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(FOYER),
    /* dining room */ ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(FOYER),
    /* foyer */ ONLY(KITCHEN) | ONLY(DINING_ROOM) | ONLY(FOYER),
    /* basement */ ONLY(BASEMENT) | ONLY(DINING_ROOM) | ONLY(FOYER),
};

typedef enum { OWES_NOTHING, OWES_START, OWES_ANSWER, OWES_RETREAT } Debt;

typedef struct {
    int32_t room, traps, charge; /* the secret; before the start, the room is the first */
    int32_t trap_count, hits_taken, flooding;
} Duellist;

typedef struct {
    Duellist seats[2];
    int32_t turn, active, energy, acted, echoed;
    int32_t mover; /* who must act now: the active seat, or the one with a debt */
    int32_t debt;
    int32_t winner;
} Game;

/* `first` is the toss, which nobody may look at until both have started. */
FUNCTION Game new_game(int first) {
    Duellist unplaced = {.charge = NONE};
    Game game = {.seats = {unplaced, unplaced}, .active = first, .debt = OWES_START, .winner = NONE};
    return game;
}

FUNCTION bool flooded(const Game *game) { return game->seats[0].flooding || game->seats[1].flooding; }

FUNCTION Set dry_doors(const Game *game, int room) {
    return DOORS[room] & ~(flooded(game) ? ONLY(BASEMENT) : 0);
}

FUNCTION Set legal_effects(const Game *game, const Duellist *me) {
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

/* The mover's actions, if it were `me`. */
FUNCTION Set legal_for(const Game *game, const Duellist *me) {
    if (game->debt == OWES_START) return EVERY_ROOM << GO;
    if (game->debt == OWES_ANSWER) return DOORS[me->room] << ANSWER;
    if (game->debt == OWES_RETREAT) return dry_doors(game, me->room) << GO;

    Set actions = ONLY(END_TURN) | legal_effects(game, me);
    if (game->energy >= 1) {
        actions |= dry_doors(game, me->room) << GO | ONLY(LISTEN) | (Set)me->traps << DETONATE;
        if (me->trap_count < 2 && !HAS(me->traps, me->room)) actions |= ONLY(SET_TRAP);
    }
    if (game->energy >= 2) actions |= FIRING_LINES[me->room] << SHOOT;
    return actions;
}

FUNCTION Set legal(const Game *game) { return legal_for(game, &game->seats[game->mover]); }

FUNCTION void owe(Game *game, int seat, Debt debt) {
    game->mover = seat;
    game->debt = debt;
}

/* The active seat attacks a room. */
FUNCTION bool strike(Game *game, int room) {
    Duellist *victim = &game->seats[!game->active];
    if (victim->room != room) return false;
    if (++victim->hits_taken == 2) game->winner = game->active;
    return true;
}

FUNCTION void begin_turn(Game *game, int seat) {
    Duellist *me = &game->seats[seat];
    game->turn++;
    game->active = game->mover = seat;
    game->energy = 2;
    game->acted = game->echoed = me->flooding = false;
    if (me->charge != NONE) strike(game, me->charge);
    me->charge = NONE;
}

FUNCTION void use_effect(Game *game) {
    int other = !game->active;
    Duellist *me = &game->seats[game->active], *them = &game->seats[other];
    switch (me->room) {
    case KITCHEN: game->energy++; break;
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
        if (flooded(game) && strike(game, BASEMENT)) owe(game, other, OWES_RETREAT);
    }
}

/* An action's number with its room taken off. */
FUNCTION int kind_of(int action) { return action < LISTEN ? action - action % ROOMS : action; }

/* What an action does to its player's own secret. */
FUNCTION Duellist changed_by(Duellist me, int action) {
    switch (kind_of(action)) {
    case GO: me.room = action % ROOMS; break;
    case DETONATE: me.traps ^= ONLY(action % ROOMS), me.trap_count--; break;
    case CHARGE: me.charge = action % ROOMS; break;
    case SET_TRAP: me.traps |= ONLY(me.room), me.trap_count++; break;
    case EFFECT: me.room = me.room == BALCONY ? KITCHEN : me.room;
    }
    return me;
}

FUNCTION void settle_debt(Game *game) {
    if (game->debt == OWES_START && game->mover == 0) return owe(game, 1, OWES_START);
    if (game->debt == OWES_START) begin_turn(game, game->active);
    owe(game, game->active, OWES_NOTHING);
}

FUNCTION void use_turn(Game *game, int action) {
    int seat = game->mover, room = action % ROOMS;
    game->acted = true;
    switch (kind_of(action)) {
    case SHOOT: game->energy -= 2, strike(game, room), owe(game, seat, OWES_RETREAT); break;
    case DETONATE: game->energy--, strike(game, room); break;
    case LISTEN: game->energy--, owe(game, !seat, OWES_ANSWER); break;
    case EFFECT: use_effect(game); break;
    case END_TURN: begin_turn(game, !seat); break;
    default: game->energy--;
    }
}

FUNCTION void play(Game *game, int action) {
    Duellist *me = &game->seats[game->mover];
    if (game->debt) settle_debt(game);
    else use_turn(game, action);
    *me = changed_by(*me, action);
}

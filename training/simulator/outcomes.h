/* Everything that can be announced next. The twin of the engine's `outcomes.py`. */
#pragma once
#include "secrets.h"

enum { MOST_OUTCOMES = 100 }; /* 99, and a place for an impossible one */

typedef struct {
    Set actions;          /* the mover took one of these */
    uint8_t mine, theirs; /* in one of these rooms, while the other seat was in one of those */
    int8_t blast;         /* and had charged this one, or NONE */
    int8_t toss;          /* the seat that then won the toss, or NONE */
} Outcome;

typedef struct {
    Set possible[ROOMS]; /* the actions that the mover might take in each room */
    Set hideouts;        /* the rooms that the other seat might be in */
    int count;
    Outcome outcomes[MOST_OUTCOMES];
} Listing;

FUNCTION Outcome *offer(Listing *listing, Set actions, Set mine, Set theirs) {
    Set possible = 0;
    EACH_IN(room, mine) possible |= listing->possible[room];
    Outcome outcome = {actions, (uint8_t)mine, (uint8_t)theirs, NONE, NONE};
    Outcome *place = &listing->outcomes[listing->count];
    *place = outcome; /* the next offer overwrites an impossible one */
    listing->count += (possible & actions) && (listing->hideouts & theirs);
    return place;
}

FUNCTION void offer_attack(Listing *listing, int action, Set mine, int target) {
    offer(listing, ONLY(action), mine, EVERY_ROOM ^ ONLY(target));
    offer(listing, ONLY(action), mine, ONLY(target));
}

FUNCTION void offer_effects(Listing *listing, const Game *game) {
    offer(listing, ONLY(EFFECT), ONLY(BALCONY), EVERY_ROOM);
    offer(listing, ONLY(EFFECT), ONLY(KITCHEN), EVERY_ROOM);
    offer(listing, ONLY(EFFECT), ONLY(FOYER), EVERY_ROOM ^ UPSTAIRS);
    EACH_IN(room, UPSTAIRS) offer(listing, ONLY(EFFECT), ONLY(FOYER), ONLY(room));
    offer_attack(listing, EFFECT, ONLY(BEDROOM), BASEMENT);
    if (flooded(game)) offer_attack(listing, EFFECT, ONLY(LIBRARY), KITCHEN);
    else offer(listing, ONLY(EFFECT), ONLY(LIBRARY), EVERY_ROOM);
    offer(listing, EVERY_ROOM << CHARGE, ONLY(BASEMENT), EVERY_ROOM);
}

FUNCTION void offer_all(Listing *listing, const Game *game) {
    if (game->debt == OWES_START && game->mover == 1) {
        for (int seat = 0; seat < 2; seat++)
            offer(listing, EVERY_ROOM << GO, EVERY_ROOM, EVERY_ROOM)->toss = seat;
        return;
    }
    offer(listing, EVERY_ROOM << GO, EVERY_ROOM, EVERY_ROOM);
    if (game->debt == OWES_ANSWER)
        EACH_IN(room, EVERY_ROOM) offer(listing, ONLY(ANSWER + room), EVERY_ROOM, EVERY_ROOM);
    if (game->debt) return;

    offer(listing, ONLY(LISTEN), EVERY_ROOM, EVERY_ROOM);
    offer(listing, ONLY(SET_TRAP), EVERY_ROOM, EVERY_ROOM);
    offer_effects(listing, game);
    if (game->energy >= 1) EACH_IN(room, EVERY_ROOM) offer_attack(listing, DETONATE + room, EVERY_ROOM, room);
    if (game->energy >= 2)
        for (int origin = 0; origin < ROOMS; origin++)
            EACH_IN(room, FIRING_LINES[origin]) offer_attack(listing, SHOOT + room, ONLY(origin), room);
    if (game->seats[!game->mover].charge == NONE) offer(listing, ONLY(END_TURN), EVERY_ROOM, EVERY_ROOM);
    else
        for (int room = 0; room < CHARGES; room++) {
            offer(listing, ONLY(END_TURN), EVERY_ROOM ^ ONLY(room), EVERY_ROOM)->blast = room;
            offer(listing, ONLY(END_TURN), ONLY(room), EVERY_ROOM)->blast = room;
        }
}

/* Lists those that the odds allow. */
FUNCTION void list_outcomes(Listing *listing, const Game *game, const float odds[2][SECRETS]) {
    const Duellist *me = &game->seats[game->mover], *them = &game->seats[!game->mover];
    EACH(room, ROOMS) listing->possible[room] = 0;
    ONCE listing->hideouts = listing->count = 0;
    WAIT();
    EACH(number, secret_count(me)) if (odds[game->mover][number] > 0) {
        Duellist supposed = supposing(*me, number);
        Set news = legal_for(game, &supposed) & ~listing->possible[supposed.room];
        if (news) UNITE(listing->possible[supposed.room], news);
    }
    Set hideouts = 0;
    EACH(number, secret_count(them)) if (odds[!game->mover][number] > 0) hideouts |= ONLY(number % ROOMS);
    if (hideouts) UNITE(listing->hideouts, hideouts);
    WAIT();
    ONCE offer_all(listing, game);
    WAIT();
}

FUNCTION bool fits_other(Outcome outcome, Duellist them) {
    return HAS(outcome.theirs, them.room) && (outcome.blast == NONE || outcome.blast == them.charge);
}

/* What an outcome does to the secret of the seat that did not act. */
FUNCTION Duellist other_after(Outcome outcome, Duellist them) {
    bool trapdoor = outcome.actions == ONLY(EFFECT) && outcome.mine == ONLY(LIBRARY);
    if (trapdoor && them.room == KITCHEN) them.room = BASEMENT;
    if (outcome.blast != NONE) them.charge = NONE;
    return them;
}

/* The one that the real secrets bring about. */
FUNCTION Outcome outcome_of(const Listing *listing, const Game *game, int action) {
    const Outcome *outcome = listing->outcomes, *last = outcome + listing->count - 1;
    for (; outcome < last; outcome++)
        if (HAS(outcome->actions, action) && HAS(outcome->mine, game->seats[game->mover].room) &&
            fits_other(*outcome, game->seats[!game->mover]) && outcome->toss != !game->active)
            break;
    return *outcome;
}

/* The game after an outcome. Only what is public in it means anything. */
FUNCTION Game facts_after(Game game, Outcome outcome) {
    game.seats[game.mover].room = FIRST(outcome.mine);
    game.seats[!game.mover].room = FIRST(outcome.theirs);
    if (outcome.blast != NONE) game.seats[!game.mover].charge = outcome.blast;
    if (outcome.toss != NONE) game.active = outcome.toss;
    play(&game, FIRST(outcome.actions));
    return game;
}

/* Single-observer information set Monte Carlo tree search, with random playouts. */
#include <math.h>
#include <stdlib.h>

#include "dice.h"

enum { LONGEST_PLAYOUT = 2000 }; /* actions; a longer one is half a win */
static const double EXPLORATION = 0.7;

typedef struct Node {
    struct Node *parent, *children[ACTIONS];
    int mover, visits, chances; /* `chances` counts the visits to the parent at which it was legal */
    double wins;
} Node;

static int most_urgent(Node *node, Set actions) {
    int best = NONE;
    double highest = -1;
    for (; actions; actions &= actions - 1) {
        Node *child = node->children[FIRST(actions)];
        double doubt = sqrt(log(child->chances) / child->visits);
        double urgency = child->wins / child->visits + EXPLORATION * doubt;
        if (urgency > highest) highest = urgency, best = FIRST(actions);
    }
    return best;
}

/* Walk down the tree, and hang `leaf` where it ends. */
static Node *descend(Node *node, Node *leaf, Game *game, Dice *dice) {
    while (game->winner == NONE && node != leaf) {
        Set actions = legal(game), untried = 0;
        for (Set left = actions; left; left &= left - 1) {
            Node *child = node->children[FIRST(left)];
            if (child) child->chances++;
            else untried |= ONLY(FIRST(left));
        }
        int action = untried ? any_of(dice, untried) : most_urgent(node, actions);
        if (untried) {
            *leaf = (Node){.parent = node, .mover = game->mover, .chances = 1};
            node->children[action] = leaf;
        }
        node = node->children[action];
        play(game, action);
    }
    return node;
}

/* One iteration for each guess at the whole game. Returns the most visited action, or NONE without memory. */
int search(const Game *guesses, int count, uint32_t seed) {
    Dice dice = seed;
    Node *root = calloc(count + 1, sizeof(Node));
    if (!root) return NONE;
    for (int i = 0; i < count; i++) {
        Game game = guesses[i];
        Node *node = descend(root, root + 1 + i, &game, &dice);
        for (int left = LONGEST_PLAYOUT; left && game.winner == NONE; left--)
            play(&game, any_of(&dice, legal(&game)));
        for (; node; node = node->parent) {
            node->visits++;
            node->wins += game.winner == NONE ? 0.5 : game.winner == node->mover;
        }
    }
    int best = NONE, most = 0;
    for (int action = 0; action < ACTIONS; action++) {
        Node *child = root->children[action];
        if (child && child->visits > most) most = child->visits, best = action;
    }
    free(root);
    return best;
}

/* Seeded chance (SplitMix64). */
#pragma once
#include "rules.h"

typedef uint64_t Dice;

FUNCTION uint32_t roll(Dice *dice, uint32_t sides) {
    uint64_t bits = *dice += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return ((bits ^ bits >> 31) >> 32) * sides >> 32;
}

/* From 0, to just under 1. */
FUNCTION float fraction(Dice *dice) { return roll(dice, 1 << 24) / (float)(1 << 24); }

FUNCTION int any_of(Dice *dice, Set set) {
    for (int skipped = roll(dice, SIZE(set)); skipped; skipped--) set &= set - 1;
    return FIRST(set);
}

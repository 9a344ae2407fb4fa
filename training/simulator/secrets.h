/* Numbers a seat's secrets, and finds their cells. The twin of the engine's `secrets.py`. */
#pragma once
#include "rules.h"

enum { CHARGES = BASEMENT, PAIRS = 28, SECRETS = PAIRS * CHARGES * ROOMS };
enum { TRAP_CELLS = 8, CHARGE_CELLS = 72, PAIR_CELLS = 128, CELLS = 156, MOST_CELLS = 5 };

/* A bit for each of two rooms. */
CONSTANT uint8_t PAIR[PAIRS] = {3,  5,  6,  9,  10, 12, 17, 18,  20,  24,  33,  34,  36,  40,
                                48, 65, 66, 68, 72, 80, 96, 129, 130, 132, 136, 144, 160, 192};

/* How many secrets have as many traps and charges as this seat's. */
FUNCTION int secret_count(const Duellist *seat) {
    int layouts = seat->trap_count == 2 ? PAIRS : seat->trap_count == 1 ? ROOMS : 1;
    return layouts * (seat->charge == NONE ? 1 : CHARGES) * ROOMS;
}

/* The seat as it would be with the secret of this number. */
FUNCTION Duellist supposing(Duellist seat, int number) {
    int layout = number / ROOMS;
    seat.room = number % ROOMS;
    if (seat.charge != NONE) seat.charge = layout % CHARGES, layout /= CHARGES;
    seat.traps = seat.trap_count == 2 ? PAIR[layout] : seat.trap_count == 1 ? 1 << layout : 0;
    return seat;
}

FUNCTION int layout_of(Set traps) {
    if (!traps) return 0;
    Set upper = traps & (traps - 1);
    return FIRST(traps) + (upper ? FIRST(upper) * (FIRST(upper) - 1) / 2 : 0);
}

FUNCTION int number_of(Duellist seat) {
    int layout = layout_of(seat.traps);
    return (seat.charge == NONE ? layout : layout * CHARGES + seat.charge) * ROOMS + seat.room;
}

typedef struct {
    int at[MOST_CELLS]; /* NONE where the secret lacks that part */
} Cells;

FUNCTION Cells cells_of(Duellist seat) {
    Cells cells = {{seat.room, NONE, NONE, NONE, NONE}};
    if (seat.trap_count) cells.at[1] = TRAP_CELLS + FIRST(seat.traps) * ROOMS + seat.room;
    if (seat.trap_count == 2) {
        cells.at[2] = TRAP_CELLS + FIRST(seat.traps & (seat.traps - 1)) * ROOMS + seat.room;
        cells.at[3] = PAIR_CELLS + layout_of(seat.traps);
    }
    if (seat.charge != NONE) cells.at[4] = CHARGE_CELLS + seat.charge * ROOMS + seat.room;
    return cells;
}

#define EACH_CELL(cell, cells) \
    for (int part = 0, cell; part < MOST_CELLS; part++) if ((cell = (cells).at[part]) != NONE)

FUNCTION float sum_over(Cells cells, const float *by_cell) {
    float sum = 0;
    EACH_CELL(cell, cells) sum += by_cell[cell];
    return sum;
}

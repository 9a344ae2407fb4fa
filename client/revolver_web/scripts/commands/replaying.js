/** Stepping through a finished game. */
import { seatedAt } from "../game/game.js";
import { gameIn } from "../game/recorded.js";
import { live } from "../live.js";
import { change, state } from "../store.js";
import { leave } from "./tables.js";

/** @import { Kept } from "../game/recorded.js" */

export function openReplay() {
  const record = state.game?.record;
  if (record) change({ replay: { record, at: 0, viewer: null }, journalOpen: false, notice: "" });
}

/** @param {Kept} kept A game from the player's record, which has no table behind it. */
export function openKept(kept) {
  const game = gameIn(kept);
  if (game) change({ game, replay: { record: kept.record, at: 0, viewer: null }, notice: "" });
}

export function closeReplay() {
  if (live) change({ replay: null });
  else leave();
}

/** @param {number} step */
export function goTo(step) {
  const { replay } = state;
  if (replay)
    change({ replay: { ...replay, at: Math.max(0, Math.min(step, replay.record.steps.length - 1)) } });
}

/** @param {1 | -1} direction */
export function stepBy(direction) {
  if (state.replay) goTo(state.replay.at + direction);
}

/** @param {number | null} viewer */
export function seeAs(viewer) {
  if (state.replay) change({ replay: { ...state.replay, viewer } });
}

/** The console opens the file with `replay`. */
export function saveReplay() {
  const { game } = state;
  if (!game?.record) return;
  const link = document.createElement("a");
  const file = JSON.stringify({ ...game.record, seat: seatedAt(game)?.seat ?? null });
  link.href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  link.download = `revolver-noir-${game.greeting.code}.json`;
  link.click();
}

/** Stepping through a finished game. */
import { change, state } from "../store.js";

export function openReplay() {
  const record = state.game?.record;
  if (record) change({ replay: { record, at: 0, viewer: null }, journalOpen: false, notice: "" });
}

export function closeReplay() {
  change({ replay: null });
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
  link.href = URL.createObjectURL(new Blob([JSON.stringify(game.record)], { type: "application/json" }));
  link.download = `revolver-noir-${game.greeting.code}.json`;
  link.click();
}

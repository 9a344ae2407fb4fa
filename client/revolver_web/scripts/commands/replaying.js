/** Looking through the player's finished games: a film, a replay or a puzzle. None of it needs a server. */

import { filmOf, MOMENT_MS, storyOf } from "../game/film.js";
import { seatedAt } from "../game/game.js";
import { gameIn } from "../game/replay.js";
import { isSameAction, puzzleAt } from "../game/review.js";
import { live } from "../live/table.js";
import { change, isFilmOn, state, tableOf } from "../state.js";
import { pastGamesInHistory, showPastGames } from "../storage/address_bar.js";
import { storedGame } from "../storage/finished_games.js";
import { readRecord } from "./record.js";

/** @import { ActionJson } from "../protocol.js" */
/** @import { State } from "../state.js" */

let nextShot = 0;

/**
 * A game that has just ended, or ended while the player was away, is played back once its last moment has passed.
 * @param {State} state
 * @param {State} before
 */
export function followEnding({ game }, before) {
  const record = game?.record;
  if (!record || before.game?.record || (game.latest.length === 0 && game.seen.seq >= game.seq)) return;
  const hasHit = record.steps.some(({ events }) => events.some(({ hit }) => hit));
  if (!hasHit || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  later(() => state.game?.record === record && !state.examined && playFilm(), MOMENT_MS);
}

/**
 * @param {() => unknown} goOn With the film. It waits for as long as the house is out of sight.
 * @param {number} ms
 */
function later(goOn, ms) {
  clearTimeout(nextShot);
  nextShot = setTimeout(() => (document.hidden || state.journalOpen ? later(goOn, ms) : goOn()), ms);
}

export function playFilm() {
  const table = tableOf(state);
  const record = table?.game.record;
  if (!record || state.replay) return;
  const shots = filmOf(record, storyOf(table.narrator, record));
  const showNext = () => {
    const shot = shots.shift();
    if (!shot) return skipFilm();
    change({ film: { record, at: shot.step, viewer: null }, examined: null, journalOpen: false });
    later(() => isFilmOn(state) && showNext(), shot.ms);
  };
  showNext();
}

export function skipFilm() {
  change({ film: null });
}

/** @param {number} at A step. */
export function openReplay(at) {
  const record = state.game?.record;
  const cleared = { film: null, journalOpen: false, examined: null, notice: "" };
  clearTimeout(nextShot);
  if (record) change({ ...cleared, replay: { record, at, viewer: state.replay?.viewer ?? null } });
}

export function closeReplay() {
  if (live) change({ replay: null, examined: null });
  else history.back();
}

/** @param {number} step */
export function goTo(step) {
  const { replay } = state;
  if (replay?.record.steps[step]) change({ replay: { ...replay, at: step } });
}

/** @param {1 | -1} direction */
export function stepBy(direction) {
  if (state.replay) goTo(state.replay.at + direction);
}

/** @param {number | null} viewer */
export function seeAs(viewer) {
  if (state.replay) change({ replay: { ...state.replay, viewer } });
}

/** @param {number | null} step Of the turning point to try again. Null goes back to the review. */
export function showPuzzle(step) {
  const { game, replay } = state;
  if (!game || !replay) return;
  const puzzle = step === null ? undefined : puzzleAt(game, step);
  const cleared = { choice: null, examined: null, notice: "", journalOpen: false };
  change({ ...cleared, replay: { ...replay, at: step ?? replay.at, puzzle } });
}

/**
 * @param {ActionJson} action It is rated for as long as it stays chosen.
 * @param {boolean} isGivenAway
 */
export function tryAction(action, isGivenAway = false) {
  const { replay, words } = state;
  const tried = replay?.puzzle?.options.find((option) => isSameAction(option.action, action));
  if (!replay?.puzzle || !tried) return change({ notice: words.say("puzzle.not_open") });
  const puzzle = { ...replay.puzzle, tried, isGivenAway };
  change({ replay: { ...replay, puzzle }, choice: tried.action, notice: "" });
}

export function showBest() {
  const best = state.replay?.puzzle?.options[0];
  if (best) tryAction(best.action, true);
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

/** Shows "Your record", and the replay that the tab's history names, if it names one. */
export async function followPastGames() {
  const key = pastGamesInHistory()?.game;
  if (!state.pastGames) await readRecord();
  if (key) await openGame(key);
}

/** @param {string} key A result's. Its game is stored in this browser, with no table behind it. */
export async function openGame(key) {
  const finished = await storedGame(key);
  if (!pastGamesInHistory()) return;
  if (!finished?.record?.steps?.length) return change({ notice: state.words.say("home.no_replay") });
  showPastGames(key);
  change({ game: gameIn(finished), replay: { record: finished.record, at: 0, viewer: null }, notice: "" });
}

/** Looking at the standings, entering them, and playing from their grid. */
import { startOf } from "../game/results.js";
import { ask, followStandings } from "../live/player.js";
import { change, state } from "../state.js";
import { askForPassword, becomePlayer } from "./player.js";
import { accept, openTable, returnToOwnTable } from "./tables.js";

/** @import { GameEntry } from "../protocol.js" */
/** @import { Period } from "../game/results.js" */

/** @param {Period} period */
export function choosePeriod(period) {
  change({ period });
}

/** The standings are followed only while they are on show. */
export function followPeriod() {
  queueMicrotask(() => followStandings(state.period && !state.game ? startOf(state.period) : null));
}

/** @param {string} name */
export async function enterStandings(name) {
  const became = await becomePlayer(name);
  if (became === "guest") change({ notice: state.words.say("league.no_player") });
  if (became !== "player" || (state.lobby === "locked" && !(await askForPassword()))) return;
  const answer = await ask({ type: "enter_standings" });
  if (answer?.type !== "standings")
    change({
      notice: state.words.say(answer?.type === "error" ? `error.${answer.code}` : "connection.lost"),
    });
}

/**
 * @param {string} opponent A player's id.
 * @param {GameEntry | undefined} fixture With none, the opponent is challenged to a game that counts.
 */
export function playAgainst(opponent, fixture) {
  const isUsual = fixture?.lobby && fixture.notebook && !fixture.clock && !fixture.days;
  if (!fixture) void openTable({ for: opponent, lobby: true });
  else if (fixture.invited && isUsual)
    accept(fixture.code); // any other terms are shown first
  else returnToOwnTable(fixture.code);
}

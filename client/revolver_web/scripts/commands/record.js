/** Keeps "Your record" current while it is on show. */
import { talliesOf } from "../game/results.js";
import { ask } from "../live/player.js";
import { onRecordChange } from "../live/record.js";
import { change, state } from "../state.js";
import { pastGamesInHistory } from "../storage/address_bar.js";
import { storedResults } from "../storage/finished_games.js";

/** @import { Tally } from "../game/results.js" */
/** @import { State } from "../state.js" */

onRecordChange.push(() => pastGamesInHistory() && readRecord());

export async function readRecord() {
  const stored = await storedResults();
  if (!pastGamesInHistory()) return;
  const { results = [], damaged = 0 } = stored ?? {};
  const tallies = talliesOf(results, state.name).sort(byLevel);
  change({ pastGames: { results, tallies, damaged, isRefused: !stored } });
}

/**
 * Asks for the player's tells, which the server works out.
 * @param {State} now
 * @param {State} before
 */
export async function followRecord(now, before) {
  /** @param {State} state */
  const whoseTells = ({ pastGames, isListening, player }) => pastGames && isListening && player?.id;
  if (!whoseTells(now) || whoseTells(now) === whoseTells(before)) return;
  const answer = await ask({ type: "tells" });
  change({ tells: answer?.type === "tells" ? answer : null });
}

/**
 * Friends come first, and keep their order.
 * @param {Tally} one
 * @param {Tally} other
 */
const byLevel = (one, other) =>
  (one.opponent.strength ?? 0) - (other.opponent.strength ?? 0) || Number(one.hinted) - Number(other.hinted);

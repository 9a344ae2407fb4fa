/** Looking through the player's finished games. None of it needs a server. */
import { talliesOf } from "../game/results.js";
import { recordInHistory, showRecord } from "../kept/address_bar.js";
import { keptGame, keptResults } from "../kept/record.js";
import { change, state } from "../store.js";
import { openKept } from "./replaying.js";

/** @import { Tally } from "../game/results.js" */

/** Shows the record, and the replay that the tab's history names, if it names one. */
export async function followRecord() {
  const place = recordInHistory();
  if (!state.record) {
    const found = await keptResults();
    if (!recordInHistory()) return;
    const results = found ?? [];
    change({ record: { results, tallies: talliesOf(results).sort(byLevel), isRefused: !found } });
  }
  if (place?.game) await openGame(place.game);
}

/** @param {string} key A result's. */
export async function openGame(key) {
  const game = await keptGame(key);
  if (!recordInHistory()) return;
  if (!game?.record?.steps?.length) return change({ notice: state.words.say("home.no_replay") });
  showRecord(key);
  openKept(game);
}

/**
 * Friends come first, and keep their order.
 * @param {Tally} one
 * @param {Tally} other
 */
const byLevel = (one, other) =>
  (one.opponent.strength ?? 0) - (other.opponent.strength ?? 0) || Number(one.hinted) - Number(other.hinted);

/** Keeps the record on this device whole: it fetches each finished game of the player's that it lacks. */
import { change, state } from "../state.js";
import { hasGame, keepGame } from "../storage/finished_games.js";
import { saveKey } from "../storage/keys.js";
import { ask, ownKey } from "./player.js";

/** @import { GameEntry, RecordFrame } from "../protocol.js" */

/** @type {Set<string>} Games that were looked for on this connection, so that none is fetched at every list. */
export const lookedFor = new Set();
/** @type {(() => void)[]} */
export const onRecordChange = [];

/**
 * @param {RecordFrame} frame
 * @param {{server: string, seat: number, player: string}} whose
 */
export async function keepRecord({ code, record, house }, whose) {
  await keepGame({ ...whose, code, record, house });
  for (const listener of onRecordChange) listener();
}

/**
 * @param {GameEntry} entry Of a finished game. The one on show is kept by its own table.
 * @param {{token?: string, playedAs?: string}} [saved] A seat that is not the player's.
 * @returns {Promise<"kept" | "fetched" | "failed">}
 */
export async function fetchIfLacking({ code, seat, ended_at, lesson, ending }, saved) {
  const whose = { server: state.server?.id ?? "", seat, player: saved?.playedAs ?? state.name };
  const isOnShow = state.connection !== "none" && state.game?.greeting.code === code;
  if (lesson || ending === "called_off" || isOnShow || lookedFor.has(code + seat)) return "kept";
  const isLacking = (await hasGame({ ...whose, code }, ended_at)) === false;
  if (whose.server !== state.server?.id) return "failed";
  const answer = isLacking && (await ask({ type: "record", code, seat, token: saved?.token }));
  if (answer === null || (answer && answer.type === "error" && answer.code === "rate_limited"))
    return "failed";
  lookedFor.add(code + seat);
  if (answer && answer.type === "record") await keepRecord(answer, whose);
  return isLacking ? "fetched" : "kept";
}

/**
 * Goes back through the player's games, until a page lacks nothing and all before it was caught up once.
 * @param {boolean} withOlder Whether to look past the latest.
 * @returns {Promise<boolean>} False if it was cut short.
 */
export async function catchUp(withOlder) {
  const { games, player } = state;
  if (!games) return true;
  let { finished, more } = games;
  /** @type {GameEntry[]} */
  const olderGames = [];
  const wasCaughtUp = ownKey()?.isCaughtUp;
  if (withOlder) noteCaughtUp(false);
  for (;;) {
    let isWhole = true;
    for (const entry of finished) {
      const outcome = state.player?.id === player?.id ? await fetchIfLacking(entry) : "failed";
      if (outcome === "failed") return false;
      isWhole &&= outcome === "kept";
    }
    if (!withOlder) return true;
    if (!more || (wasCaughtUp && isWhole && olderGames.length > 0)) break;
    const page = await ask({ type: "finished_games", before: more });
    if (page?.type !== "finished_games") return false;
    ({ finished, more } = page);
    olderGames.push(...finished);
  }
  noteCaughtUp(true);
  change({ olderGames });
  return true;
}

/** @param {boolean} isCaughtUp */
export function noteCaughtUp(isCaughtUp) {
  const saved = ownKey();
  if (saved) saveKey({ ...saved, isCaughtUp });
}

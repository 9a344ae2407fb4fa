/**
 * The player's finished games, in IndexedDB. Results lie apart from replays, so that a list reads no replay.
 * Those against one rival are one value, since ten thousand small values are slow to read.
 * Nothing here throws: where storage is refused or full, a game is simply not kept.
 */
import { resultOf, rivalOf, talliesOf } from "../game/results.js";

/** @import { House, Record } from "../protocol.js" */
/** @import { Opponent, Result, Tally } from "../game/results.js" */

/** @typedef {{server: string, code: string, seat: number | null, record: Record, house: House | undefined}} Finished */

const VERSION = 1;

/**
 * @param {Finished} game Keeping it again changes nothing. One that counts for nobody is left out.
 * @returns {Promise<boolean>} False if the browser would not keep it.
 */
export async function keepGame(game) {
  const { server, code, seat, record } = game;
  const result = resultOf(`${server} ${code} ${record.ended_at}`, seat, record); // a code can come round again
  if (!result) return true;
  const key = await transact("readwrite", (results, replays) => {
    const rival = rivalOf(result.opponent);
    const earlier = results.get(rival);
    earlier.onsuccess = () => {
      const others = inOrder(earlier.result).filter(({ key }) => key !== result.key);
      results.put([result, ...others], rival);
    };
    return replays.put(game, result.key);
  });
  return key !== undefined;
}

/**
 * @param {Opponent} opponent
 * @param {boolean} hinted
 * @returns {Promise<Tally>} Of the games kept so far.
 */
export async function tallyAgainst(opponent, hinted = false) {
  const found = await transact("readonly", (results) => results.get(rivalOf(opponent)));
  const tally = talliesOf(inOrder(found)).find((each) => each.hinted === hinted);
  return tally ?? { opponent, hinted, won: 0, lost: 0, run: 0 };
}

/** @returns {Promise<Result[] | null>} The latest first. Null if storage is refused. */
export async function keptResults() {
  const found = await transact("readonly", (results) => results.getAll());
  return found ? inOrder(found.flat()) : null;
}

/**
 * @param {string} key A result's.
 * @returns {Promise<Finished | undefined>}
 */
export const keptGame = (key) => transact("readonly", (_, replays) => replays.get(key));

/** @param {(Result | null)[] | undefined} results A damaged one is left out. */
function inOrder(results) {
  const all = Array.isArray(results) ? results : [];
  const sound = all
    .filter((result) => result !== null)
    .filter(({ opponent, endedAt }) => opponent && Number.isFinite(endedAt));
  return sound.sort((one, other) => other.endedAt - one.endedAt);
}

/**
 * @template Value
 * @param {IDBTransactionMode} mode
 * @param {(results: IDBObjectStore, replays: IDBObjectStore) => IDBRequest<Value>} work
 * @returns {Promise<Value | undefined>} Once all of the work is done.
 */
async function transact(mode, work) {
  try {
    const database = await open();
    const transaction = database.transaction(["results", "replays"], mode);
    database.close(); // once the transaction is over, so that it never blocks a later version
    const request = work(transaction.objectStore("results"), transaction.objectStore("replays"));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  } catch {
    return undefined;
  }
}

async function open() {
  const request = indexedDB.open("revolver-noir", VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("results");
    request.result.createObjectStore("replays");
  };
  await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  return request.result;
}

/**
 * The player's finished games, in IndexedDB. Results lie apart from replays, so that a list reads no replay.
 * They are stored in one list for each opponent, since ten thousand small values are slow to read. A list's key
 * means nothing to a reader, who groups the results afresh, by today's rule for names.
 * Nothing here throws: where storage is refused or full, a game is simply not kept.
 */
import { resultOf, rivalOf } from "../game/results.js";
import { nameKey } from "../language/names.js";

/** @import { FinishedGame } from "../game/replay.js" */
/** @import { Result } from "../game/results.js" */

const VERSION = 1;

/**
 * @param {FinishedGame & {server: string, player: string}} game It takes the place of any other ending of the
 * same game for its seat. One that counts for nobody is left out.
 */
export async function keepGame(game) {
  const { server, code, seat, record, player } = game;
  const ending = `${server} ${code} ${record.ended_at}`;
  const result = resultOf(`${ending} ${seat}`, seat, record);
  if (!result) return;
  const rival = rivalOf(result.opponent);
  /** @param {Result} other An older result's key has no seat. */
  const isOtherSeats = ({ key, opponent }) =>
    key === ending ? rivalOf(opponent) !== rival : key.startsWith(`${ending} `) && key !== result.key;
  await transact("readwrite", async (results, replays) => {
    await remove(results, replays, game, isOtherSeats);
    results.put([{ ...result, player }, ...listOf(await done(results.get(rival)))], rival);
    replays.put(game, result.key);
  });
}

/**
 * @param {{server: string, code: string, seat: number}} game
 * @param {number | undefined} endedAt
 * @returns {Promise<boolean | undefined>} Undefined if storage is refused.
 */
export function hasGame({ server, code, seat }, endedAt) {
  const ending = `${server} ${code} ${endedAt}`;
  return transact("readonly", async (_, replays) => {
    const found = await done(replays.count(`${ending} ${seat}`));
    return found > 0 || (await done(replays.get(ending)))?.seat === seat;
  });
}

/**
 * @param {string} former A player's name, whose results go with them
 * @param {string} player to this one.
 */
export function renameResults(former, player) {
  /** @param {Result} result */
  const renamed = (result) =>
    isSound(result) && result.player && nameKey(result.player) === nameKey(former)
      ? { ...result, player }
      : result;
  return transact("readwrite", async (results) => {
    for (const rival of await done(results.getAllKeys()))
      results.put(listOf(await done(results.get(rival))).map(renamed), rival);
  });
}

/** @param {{server: string, code: string}} game Its server has gone back to before its end. */
export function forgetGame(game) {
  return transact("readwrite", (results, replays) => remove(results, replays, game, () => false));
}

/**
 * @returns {Promise<{results: Result[], damaged: number} | undefined>} The latest first, and how many others
 * cannot be read. Those stay in the database. Undefined if storage is refused.
 */
export function storedResults() {
  return transact("readonly", async (store) => {
    const found = (await done(store.getAll())).flatMap(listOf);
    const results = found.filter(isSound).sort((one, other) => other.endedAt - one.endedAt);
    return { results, damaged: found.length - results.length };
  });
}

/**
 * @param {string} key A result's.
 * @returns {Promise<FinishedGame | undefined>}
 */
export const storedGame = (key) => transact("readonly", (_, replays) => done(replays.get(key)));

/**
 * @param {IDBObjectStore} results
 * @param {IDBObjectStore} replays
 * @param {{server: string, code: string}} game
 * @param {(result: Result) => boolean} isSpared
 */
async function remove(results, replays, { server, code }, isSpared) {
  const endings = IDBKeyRange.bound(`${server} ${code} `, `${server} ${code} \uffff`);
  if ((await done(replays.count(endings))) === 0) return;
  const unwanted = new Set(await done(replays.getAllKeys(endings)));
  for (const rival of await done(results.getAllKeys())) {
    const before = listOf(await done(results.get(rival)));
    const after = before.filter((each) => !isSound(each) || !endings.includes(each.key) || isSpared(each));
    if (after.length < before.length) results.put(after, rival);
    for (const spared of after) unwanted.delete(spared?.key);
  }
  for (const key of unwanted) replays.delete(key);
}

/**
 * @param {any} stored
 * @returns {Result[]}
 */
const listOf = (stored) => (stored === undefined ? [] : [stored].flat());

/** @param {Result | null} result */
const isSound = (result) =>
  typeof result?.key === "string" &&
  typeof result.opponent?.name === "string" &&
  Number.isFinite(new Date(result.endedAt * 1000).getTime());

/**
 * @template Value
 * @param {IDBTransactionMode} mode
 * @param {(results: IDBObjectStore, replays: IDBObjectStore) => Promise<Value>} work
 * @returns {Promise<Value | undefined>} Once all of the work is stored.
 */
async function transact(mode, work) {
  try {
    const opening = indexedDB.open("revolver-noir", VERSION);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("results");
      opening.result.createObjectStore("replays");
    };
    const database = await done(opening);
    const transaction = database.transaction(["results", "replays"], mode);
    database.close(); // once the transaction is over, so that it never blocks a later version
    const [value] = await Promise.all([
      work(transaction.objectStore("results"), transaction.objectStore("replays")),
      new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort })),
    ]);
    return value;
  } catch {
    return undefined;
  }
}

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 */
async function done(request) {
  await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  return request.result;
}

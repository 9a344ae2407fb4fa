/**
 * What this browser keeps in localStorage. Where that is refused or full, a value lasts as long as the page.
 * One that is damaged is copied to a key of its own before anything takes its place.
 */

/** @typedef {"damaged" | "unsaved"} StorageTrouble */

const PREFIX = "revolver-noir.v1.";

/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {Set<string>} Keys whose damaged value has found no room elsewhere, and so stays where it is. */
const untouchable = new Set();
/** @type {StorageTrouble | null} */
let trouble = null;
/** @type {(trouble: StorageTrouble | null) => void} */
let tell = () => {};

/** @param {typeof tell} listener It is told now, and of each change. */
export function watchStorage(listener) {
  tell = listener;
  tell(trouble);
}

/**
 * @template Value
 * @param {string} key
 * @param {(stored: any) => Value} soundPartOf Whatever it leaves out counts as damage.
 * @returns {Value}
 */
export function load(key, soundPartOf) {
  const text = unsaved.get(key) ?? read(key);
  const stored = parsed(text);
  const sound = soundPartOf(stored);
  if (text !== null && JSON.stringify(sound) !== JSON.stringify(stored)) setAside(key, text);
  return sound;
}

/**
 * @param {string} key
 * @param {object} value
 * @param {Iterable<object>} smaller What to store in its place if there is no room, the best first.
 * @returns {boolean} Whether one of them was stored.
 */
export function save(key, value, smaller = []) {
  let isSaved = write(key, JSON.stringify(value));
  for (const other of smaller) {
    if (isSaved) break;
    isSaved = write(key, JSON.stringify(other));
  }
  if (isSaved) unsaved.delete(key);
  else unsaved.set(key, JSON.stringify(value));
  return isSaved;
}

/** @param {boolean} isSaved Something that the player would miss, and so must be told of if it is not. */
export function reportSaving(isSaved) {
  if (!isSaved) report("unsaved");
  else if (trouble === "unsaved") report(null);
}

/**
 * @param {string} key
 * @param {string} text
 */
function setAside(key, text) {
  let copy = 1;
  while (![null, text].includes(read(`${key}.damaged.${copy}`))) copy += 1;
  if (!write(`${key}.damaged.${copy}`, text)) untouchable.add(key);
  report("damaged");
}

/** @param {StorageTrouble | null} found */
function report(found) {
  if (found !== trouble) queueMicrotask(() => tell(trouble));
  trouble = found;
}

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** @param {string} key */
function read(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
function write(key, text) {
  if (untouchable.has(key)) return false;
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** What this browser keeps. Where storage is refused or full, it lasts as long as the page. */

const PREFIX = "revolver-noir.v1.";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template {object} Value
 * @param {string} key
 * @param {Value} otherwise
 * @returns {Value}
 */
export function load(key, otherwise) {
  try {
    const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
    return value?.constructor === otherwise.constructor ? value : otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

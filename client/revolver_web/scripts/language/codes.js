/** Reads a table's code from what a person typed or pasted. The server has the last word on it. */

export const CODE_LENGTH = 5;

/**
 * @param {string} typed A code, or a link that ends in one.
 * @returns {string | null}
 */
export function codeIn(typed) {
  const code = (typed.split("#").at(-1) ?? "")
    .replace(/[۰-۹٠-٩]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[^\p{Letter}\d]/gu, "")
    .toUpperCase();
  return code.length === CODE_LENGTH ? code : null;
}

/** @param {string} typed A private link, perhaps with the punctuation of a message after it. */
export function seatIn(typed) {
  const [, before = "", token] = /#([^#.]+)\.([\da-f]+)[^#]*$/i.exec(typed) ?? [];
  const code = codeIn(before);
  return code && token ? { code, token } : null;
}

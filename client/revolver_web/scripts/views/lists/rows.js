/** Lists whose rows are buttons, and stay the same elements as the list changes. */
import { clone, find, make, mark, setSprite, setText } from "../dom.js";

/** @import { Words } from "../../language/words.js" */

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} title
 * @property {string[]} details
 * @property {string} sprite
 * @property {boolean} [isLit]
 * @property {() => void} command
 * @property {{label: string, command: () => void}} [second] A smaller button beside it.
 */

const SETTLING_MS = 700;

/**
 * @param {Words} words
 * @param {HTMLElement} list
 * @param {Row[]} rows
 */
export function drawRows(words, list, rows) {
  const focused = list.querySelector("button:focus");
  const items = rows.map((row) => {
    const item = list.querySelector(`[data-key="${CSS.escape(row.key)}"]`) ?? clone("row");
    mark(item, { key: row.key, lit: row.isLit });
    setText(find("b", item), row.title);
    setText(find("small", item), detailsOf(words, row.details));
    setSprite(item, row.sprite);
    find("button", item).onclick = row.command;
    const second = item.querySelector(".second") ?? make("button", "", "second");
    if (!row.second) second.remove();
    else if (!second.parentNode) item.append(second);
    setText(second, row.second?.label ?? "");
    Object.assign(second, { onclick: row.second?.command });
    return item;
  });
  for (const item of [...list.children]) if (!items.includes(item)) item.remove();
  for (const [place, item] of items.entries()) {
    if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
  }
  // Not to a neighbour, where the next Enter would lead to another table.
  if (focused instanceof HTMLElement)
    (focused.isConnected ? focused : find("#home h1")).focus({ preventScroll: true });
}

/**
 * @param {Words} words
 * @param {string[]} details
 */
export const detailsOf = (words, details) => details.filter(Boolean).join(words.say("home.between"));

/** @param {() => void} draw A row that it puts in another's place takes no tap for a moment. */
export function steadily(draw) {
  const before = boxesOfRows();
  draw();
  for (const [item, { top, bottom }] of boxesOfRows()) {
    const isOnAnother = [...before].some(
      ([other, box]) => other !== item && box.top < bottom && top < box.bottom,
    );
    if (isOnAnother) settle(item);
  }
}

/** @param {Element} element It has just moved under a finger, and takes no tap for a moment. */
export function settle(element) {
  element.animate({ pointerEvents: ["none", "none"], opacity: [0.3, 1] }, SETTLING_MS);
}

const boxesOfRows = () =>
  new Map(
    [...document.querySelectorAll("#home .rows li")].map((item) => [item, item.getBoundingClientRect()]),
  );

/** The few things that every view does to its elements. */

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} within
 * @returns {Kind}
 */
export function findAs(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new TypeError(`The page has no ${kind.name} at ${selector}.`);
  return element;
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const find = (selector, within) => findAs(selector, HTMLElement, within);

/** @param {string} id Of a template. */
export function clone(id) {
  return find("*", document.importNode(findAs(`#${id}`, HTMLTemplateElement).content, true));
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} className
 */
export function make(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * @param {string} selector
 * @param {() => void} command For a press on anything that matches it.
 */
export function onPress(selector, command) {
  for (const element of document.querySelectorAll(selector))
    element.addEventListener("click", () => command());
}

/**
 * @param {string} selector Of a form.
 * @param {() => void} command
 */
export function onSubmit(selector, command) {
  find(selector).addEventListener("submit", (event) => {
    event.preventDefault();
    command();
  });
}

/**
 * @param {Element} element Left alone if it has the text, or a screen reader would say it again.
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} element
 * @param {{[name: string]: unknown}} states For the style sheets, as `data-` attributes. A falsy one is removed.
 */
export function mark(element, states) {
  for (const [name, value] of Object.entries(states)) {
    if (!value) element.removeAttribute(`data-${name}`);
    else if (element.getAttribute(`data-${name}`) !== String(value))
      element.setAttribute(`data-${name}`, String(value));
  }
}

/**
 * @param {Element} holder Of an SVG `use`.
 * @param {string} sprite
 */
export function setSprite(holder, sprite) {
  const use = findAs("use", SVGUseElement, holder);
  if (use.getAttribute("href") !== `#${sprite}`) use.setAttribute("href", `#${sprite}`);
}

/**
 * @param {Element} holder
 * @param {number} count
 * @param {number} filled
 */
export function setPips(holder, count, filled = count) {
  if (holder.childElementCount !== count)
    holder.replaceChildren(...Array.from({ length: count }, () => make("i")));
  for (const [place, pip] of [...holder.children].entries()) mark(pip, { empty: place >= filled });
}

/** @param {string} room The sprite of what stands in it. */
export const furnitureOf = (room) => (document.getElementById(`in-${room}`) ? `in-${room}` : "in-any");

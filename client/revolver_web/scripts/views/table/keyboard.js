/** Presses the button that names a key. */

const IN_ANOTHER_SCRIPT = /^[^\p{Script=Latin}\p{Script=Common}]/u;

addEventListener("keydown", (event) => {
  const { target, repeat } = event;
  const key = keyMeantBy(event);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target instanceof Element && target.closest("input, dialog")) return;
  if (repeat && key === "Enter") event.preventDefault(); // held down, it would choose and then confirm
  if (repeat && !key.startsWith("Arrow")) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (button instanceof HTMLElement && button.offsetParent) button.click();
});

/**
 * @param {KeyboardEvent} event
 * @returns {string} What the key types. Its place counts instead on a layout with no Latin letters, and in the row
 * of digits, for which AZERTY needs Shift.
 */
function keyMeantBy({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  const goesByPlace = IN_ANOTHER_SCRIPT.test(key) || code.startsWith("Digit");
  return goesByPlace ? code.replace(/^(Key|Digit|Numpad)/, "") : key;
}

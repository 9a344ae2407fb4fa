/** Presses the button that names a key. Keys go by their place, so they work in a Persian layout too. */

addEventListener("keydown", (event) => {
  const { target, repeat } = event;
  const key = event.code.replace(/^(Key|Digit|Numpad)/, "");
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target instanceof Element && target.closest("input, dialog")) return;
  if (repeat && key === "Enter") event.preventDefault(); // held down, it would choose and then confirm
  if (repeat && !key.startsWith("Arrow")) return;
  const button = document.querySelector(`[aria-keyshortcuts="${key}"]`);
  if (button instanceof HTMLElement && button.offsetParent) button.click();
});

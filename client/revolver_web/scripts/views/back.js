/** Back closes what is open, and leaves the screen only when nothing is. */
import { closeReplay, showPuzzle } from "../commands/replaying.js";
import { showJournal } from "../commands/settings.js";
import { followAddressBar } from "../commands/tables.js";
import { state } from "../state.js";
import { catchNextBack, hasSteppedBack, passSpareEntry } from "../storage/address_bar.js";

/** @type {HTMLDialogElement[]} The topmost last. */
let dialogs = [];
/** @type {(() => void) | undefined} It is called once the tab is at its entry again. */
let close;

export function followHistory() {
  addEventListener("popstate", afterStep);
  new MutationObserver((changes) => {
    for (const { target } of changes) if (target instanceof HTMLDialogElement) dialogs.push(target);
    dialogs = dialogs.filter(({ open }) => open);
    if (dialogs.length > 0) catchNextBack();
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
}

/** A page cannot refuse a step back. So if something is open, the tab goes forward again, and closes it there. */
function afterStep() {
  const due = close;
  close = !due && hasSteppedBack() ? wayToClose() : undefined;
  if (due) return due();
  if (close) return history.forward();
  passSpareEntry(state.period ? "standings" : (state.invitedTo ?? ""));
  followAddressBar();
}

function wayToClose() {
  const dialog = dialogs.at(-1);
  if (dialog) return () => dialog.close();
  if (state.journalOpen) return () => showJournal(false);
  if (state.replay?.puzzle) return () => showPuzzle(null);
  return state.replay && !state.pastGames ? closeReplay : undefined; // a stored replay has an entry of its own
}

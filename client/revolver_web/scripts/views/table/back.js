/** At a table, Back closes what is open, and leaves only when nothing is. */
import { closeReplay, showPuzzle } from "../../commands/replaying.js";
import { state } from "../../state.js";

let isReturning = false;

/**
 * The tab has already left the table's entry in its history. So if something was open, it goes forward again.
 * @returns {boolean} Whether that is all there is to do about this step in the history.
 */
export function closesOnBack() {
  const wasReturning = isReturning;
  const close = wasReturning || location.href.includes("#") ? undefined : wayToClose();
  isReturning = close !== undefined;
  if (!close) return wasReturning;
  close();
  history.forward();
  return true;
}

function wayToClose() {
  const dialogs = document.querySelectorAll("dialog[open]:not(#taken-over, #signing-in)");
  const dialog = [...dialogs].at(-1);
  if (!state.game) return undefined;
  if (dialog instanceof HTMLDialogElement) return () => dialog.close();
  if (state.replay?.puzzle) return () => showPuzzle(null);
  return state.replay && !state.pastGames ? closeReplay : undefined; // a stored replay has an entry of its own
}

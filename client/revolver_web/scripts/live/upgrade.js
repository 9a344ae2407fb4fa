/**
 * Reloads the page once its server has a new release, at a moment when that loses nothing.
 * There is no hurry, since the page already has all of its own files.
 */
import { noteReload } from "../storage/address_bar.js";

/** @import { State } from "../state.js" */

/** @type {string | undefined} As the server first named it. So a stale copy of the page cannot reload for ever. */
let ownRelease;
let isReloading = false;

/** @param {State} state */
export function reloadForNewRelease(state) {
  const release = state.server?.release;
  ownRelease ??= release;
  if (!release || release === ownRelease || isReloading || isBusy(state)) return;
  isReloading = true;
  noteReload({ journalOpen: state.journalOpen, isChatting: document.activeElement?.matches("#chat input") });
  location.reload();
}

/** @param {State} state A seat, its unsent chat and its draft are all saved, and so are no reason to wait. */
function isBusy({ game, connection, choice, replay, trouble, storageTrouble }) {
  const isSettled = connection === (game ? "open" : "none") && !trouble;
  const isMidAction = choice || game?.sent || replay;
  const code = document.querySelector("#home:not([hidden], [data-invited]) #code");
  const hasTypedCode = code instanceof HTMLInputElement && code.value !== "";
  const isFillingIn =
    hasTypedCode || document.querySelector("dialog[open], #entrance :focus, #entering :focus");
  return Boolean(!isSettled || isMidAction || isFillingIn || storageTrouble === "unsaved");
}

/**
 * A table is an entry of its own in the tab's history, so Back leads to the first screen and Forward to the game.
 * The entry holds the seat, out of sight, so a reload finds it even where storage is refused.
 */
import { codeIn } from "../language/codes.js";

/** @import { SavedSeat } from "./seats.js" */

/** @typedef {{code: string, seat: SavedSeat | null}} Place A watcher has no seat. */

/** @returns {Place | null} */
export const placeInHistory = () => history.state;

export const codeInAddress = () => codeIn(location.hash);

/** @param {Place} place */
export function showPlace(place) {
  if (placeInHistory()) {
    history.replaceState(place, "", `#${place.code}`);
  } else {
    showNoPlace();
    history.pushState(place, "", `#${place.code}`);
  }
}

export function showNoPlace() {
  history.replaceState(null, "", location.pathname);
}

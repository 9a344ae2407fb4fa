/** This browser's unfinished games. Each `host` is a new server at the same address, so they go by its id. */
import { load, save } from "./storage.js";

/** @typedef {{server: string, code: string, token: string, opponent?: string}} SavedSeat */

const MOST_SEATS = 50;

/** @returns {SavedSeat[]} The latest first. */
const all = () => load("seats", []);

/** @param {string | undefined} server */
export const seatsAt = (server) => all().filter((seat) => seat.server === server);

/** @param {SavedSeat} seat */
export function saveSeat(seat) {
  save("seats", [seat, ...allBut(seat)].slice(0, MOST_SEATS));
}

/** @param {SavedSeat} seat */
export function forgetSeat(seat) {
  save("seats", allBut(seat));
}

/** @param {SavedSeat} seat */
function allBut({ server, code }) {
  return all().filter((other) => other.server !== server || other.code !== code);
}

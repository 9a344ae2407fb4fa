/** The one thing that the wall ever asks. */
import { dial } from "../live/wall.js";
import { passwords } from "../net/server.js";
import { state } from "../state.js";

/** @param {string} password For the server that asked, and no other. */
export function unlockWall(password) {
  passwords.set(state.server?.id ?? "", password);
  dial();
}

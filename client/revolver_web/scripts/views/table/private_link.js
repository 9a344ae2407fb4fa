/** The link that carries a seat to another device. It is in the page only while its dialog is open. */
import { askForQrCode } from "../../commands/playing.js";
import { seatedAt } from "../../game/game.js";
import { state, subscribe } from "../../store.js";
import { find, findAs, onPress, setText } from "../dom.js";
import { copy, drawQrCode, linkTo, reachOf } from "../invitation.js";

/** @import { State } from "../../store.js" */

const dialog = findAs("#private", HTMLDialogElement);
const link = findAs("input", HTMLInputElement, dialog);
const qr = findAs(".qr", SVGSVGElement, dialog);
const note = find("[role=status]", dialog);

onPress("#copy-private", async () => {
  setText(note, state.words.say((await copy(link)) ? "invitation.copied" : "invitation.selected"));
});
dialog.addEventListener("close", () => {
  link.value = "";
  drawQrCode(qr, null);
});
subscribe(drawPrivateLink);

export function showPrivateLink() {
  const url = privateLinkIn(state);
  if (!url) return;
  const isLocal = reachOf(url.hostname) === "this_machine";
  link.value = url.href;
  setText(note, state.words.say(isLocal ? "invitation.this_machine" : "private.how"));
  dialog.showModal();
  link.scrollLeft = link.scrollWidth; // its start reads just like the invitation
  askForQrCode(url.href);
}

/**
 * @param {State} state
 * @param {State} before
 */
function drawPrivateLink(state, before) {
  const { game, connection } = state;
  if (!dialog.open) return;
  if (connection === "taken_over" || privateLinkIn(state)?.href !== link.value) return dialog.close();
  if (connection === "open" && before.connection !== "open") askForQrCode(link.value);
  if (game?.qr !== before.game?.qr && game?.qr?.link === link.value) drawQrCode(qr, game.qr.rows);
}

/** @param {State} state */
function privateLinkIn({ game, server }) {
  const seated = game && seatedAt(game);
  return seated && linkTo(`${seated.code}.${seated.token}`, server);
}

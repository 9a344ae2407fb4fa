/** A host's wait: the table's link, as text and as a QR code. */
import { tellOfCopy } from "../commands/tables.js";
import { seatedAt } from "../game/game.js";
import { askQrCode } from "../net/server.js";
import { find, findAs, onPress, setText } from "./dom.js";
import { screenOf, troubleIn } from "./page.js";

/** @import { Server } from "../net/server.js" */
/** @import { State } from "../store.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const ON_A_LAN = /^((10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|[^.]+(\.local|\.lan)?)$/;

const link = findAs("#link", HTMLInputElement);
const qr = findAs("#qr", SVGSVGElement);
const note = find("#invitation-note");

find("#share").hidden = !("share" in navigator);
onPress("#share", () => navigator.share({ url: link.value }).catch(() => {})); // rejected if the player backs out
onPress("#copy", async () => tellOfCopy(await copy(link)));

/**
 * @param {State} state
 * @param {State} before
 */
export function drawInvitation(state, before) {
  const { game, server, words } = state;
  if (!game || screenOf(state) !== "invitation") return;
  const url = linkTo(game.greeting.code, server);
  if (link.value !== url.href || state.connection !== before.connection) void fetchQrCode(url.href);
  if (link.value !== url.href) link.value = url.href;
  const notes = [reachOf(url.hostname), ...(server?.has_password ? ["password"] : [])];
  const waiting = notes.map((key) => words.say(`invitation.${key}`)).join(" ");
  find("#in-lobby").hidden = !seatedAt(game)?.lobby;
  setText(find("#table-code"), game.greeting.code);
  setText(
    note,
    state.connection === "open" ? state.notice || waiting : troubleIn(state) || words.say("connection.lost"),
  );
}

/**
 * @param {string} fragment
 * @param {Server | null} server
 */
export const linkTo = (fragment, server) =>
  new URL(`#${fragment}`, server?.page ?? new URL(".", location.href));

/** @param {string} host */
export function reachOf(host) {
  if (LOOPBACK.test(host)) return "this_machine";
  return ON_A_LAN.test(host) ? "same_network" : "waiting";
}

/** @param {string} text */
async function fetchQrCode(text) {
  const rows = await askQrCode(text);
  if (link.value !== text || (!rows && qr.dataset.link === text)) return;
  qr.dataset.link = text;
  drawQrCode(qr, rows);
}

/**
 * @param {SVGSVGElement} picture
 * @param {string[] | null} rows
 */
export function drawQrCode(picture, rows) {
  const squares = rows?.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  picture.setAttribute("viewBox", `0 0 ${rows?.length ?? 1} ${rows?.length ?? 1}`);
  findAs("path", SVGPathElement, picture).setAttribute("d", squares?.join("") ?? "");
}

/** @param {HTMLInputElement} field Plain http has no clipboard, but most browsers still copy a selection. */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** A host's wait: the table's link, as text and as a QR code. A challenge says instead for whom it waits. */
import { tellOfCopy } from "../commands/tables.js";
import { seatedAt } from "../game/game.js";
import { termsInBrief } from "../game/your_games.js";
import { linkTo } from "../language/links.js";
import { find, findAs, mark, onPress, setText } from "./dom.js";
import { outageIn, screenOf } from "./page.js";

/** @import { QrCode } from "../protocol.js" */
/** @import { State } from "../state.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const ON_A_LAN = /^((10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|[^.]+(\.local|\.lan)?)$/;

const screen = find("#invitation");
const link = findAs("#link", HTMLInputElement);
const qr = findAs("#qr", SVGSVGElement);
const note = find("#invitation-note");

find("#share").hidden = !("share" in navigator);
onPress("#share", () => navigator.share({ url: link.value }).catch(() => {})); // rejected if the player backs out
onPress("#copy", async () => tellOfCopy(await copy(link)));

/** @param {State} state */
export function drawInvitation(state) {
  const { game, server, words } = state;
  if (!game || screenOf(state) !== "invitation") return;
  const url = linkTo(game.greeting.code, server);
  if (link.value !== url.href) link.value = url.href;
  drawQrCode(qr, url.href, game.qr);
  const notes = [reachOf(url.hostname), ...(server?.has_password ? ["password"] : [])];
  const { challenged: name = "", lobby } = seatedAt(game) ?? {};
  const waiting = name ? "" : notes.map((key) => words.say(`invitation.${key}`)).join(" ");
  const texts = {
    h1: name ? "challenge.waiting" : "invitation.title",
    "header p": name ? "challenge.sent" : "invitation.scan",
    "#in-lobby": name ? (lobby ? "challenge.shown" : "challenge.private") : "lobby.own.shown",
    ".danger span": name ? "challenge.take_back" : "withdraw.name",
  };
  for (const [part, key] of Object.entries(texts)) setText(find(part, screen), words.say(key, { name }));
  mark(screen, { challenge: name !== "" });
  find("#in-lobby").hidden = !lobby && !name;
  setText(find("#table-code"), game.greeting.code);
  const entry = state.games?.unfinished.find(({ code }) => code === game.greeting.code);
  const terms = entry ? termsInBrief(words, entry) : [];
  setText(find("#table-terms"), terms.join(words.say("home.between")));
  setText(note, state.connection === "open" ? state.notice || waiting : outageIn(state));
}

/** @param {string} host */
export function reachOf(host) {
  if (LOOPBACK.test(host)) return "this_machine";
  return ON_A_LAN.test(host) ? "same_network" : "waiting";
}

/**
 * @param {SVGSVGElement} picture It is blank until its link's code has come.
 * @param {string} text The link.
 * @param {QrCode} [latest] The last that the server sent, which may be of another link.
 */
export function drawQrCode(picture, text, latest) {
  if (picture.dataset.link === text) return;
  const rows = latest?.link === text ? latest.rows : null;
  mark(picture, { link: rows && text });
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

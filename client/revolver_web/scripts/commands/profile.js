/** What a player can do about themselves: their name, their devices and their alerts. */
import { deviceLinkTo } from "../language/links.js";
import { ask, connect, connected, ownKey, sayHello, speakAs } from "../live/player.js";
import { askPlayer } from "../live/questions.js";
import { forgetSeats } from "../live/seat_keeper.js";
import { change, state } from "../state.js";
import { forgetKey, keysAt, newSecret, saveKey } from "../storage/keys.js";
import { checkName } from "./player.js";

/** @import { Message, Request } from "../protocol.js" */

/** @param {boolean} showsProfile Opening it counts as having heard of any new device. */
export function showProfile(showsProfile) {
  const { games } = state;
  const saved = ownKey();
  const linkedAt = Math.max(games?.linked_at ?? 0, games?.operator_linked_at ?? 0);
  if (saved && games) saveKey({ ...saved, linkedAt });
  change({ showsProfile, ...(showsProfile && { notice: "" }) });
}

/** @param {string} name Of someone else who plays in this browser. */
export function switchTo(name) {
  change({ showsProfile: false });
  speakAs(name);
}

/** @param {string} typed */
export async function rename(typed) {
  const answer = checkName(typed) && (await request({ type: "rename", name: typed.trim() }));
  if (answer && answer.type === "player") tell("player.renamed", { name: answer.name });
}

/** @param {string} [code] Of the game that it leads on to. */
export async function showDeviceLink(code) {
  const answer = await request({ type: "link" });
  if (answer?.type !== "link") return;
  await showLink("device", deviceLinkTo({ secret: answer.secret, code }, state.server).href, answer.seconds);
}

/** @param {boolean} [on] Left open, it only shows where they go. */
export async function setAlerts(on) {
  const answer = await request({ type: "alerts", on, lang: state.words.language });
  if (answer?.type !== "alerts") return;
  if (answer.url) await showLink("alerts", answer.url);
  else tell("alerts.off");
}

/**
 * @param {"device" | "alerts"} kind
 * @param {string} link
 */
async function showLink(kind, link, seconds = 0) {
  const qr = await ask({ type: "qr", link });
  change({ secretLink: { kind, link, seconds, qr: qr?.type === "qr" ? qr : undefined }, notice: "" });
}

export function hideSecretLink() {
  change({ secretLink: null, showsPrivateLink: false });
}

export async function signOutOthers() {
  if (await request({ type: "sign_out", others: true })) tell("player.others_signed_out");
}

export async function signOut() {
  const { player, games, server } = state;
  const answers = ["page.cancel", "player.sign_out"];
  if (games?.devices === 1 && (await askPlayer(["player.last_device"], answers)) !== "player.sign_out")
    return;
  if (!player || !(await request({ type: "sign_out" }))) return;
  speakAs("");
  for (const saved of keysAt(server?.id)) if (saved.id === player.id) forgetKey(saved);
  forgetSeats((seat) => seat.player === player.id);
  change({ showsProfile: false });
  tell("player.signed_out");
}

/**
 * @param {string} link A device link's secret. Nothing is sent unless the player agrees.
 * @param {() => void} onLinked
 */
export async function followDeviceLink(link, onLinked) {
  const answer = await askPlayer(
    ["profile.link_here", "profile.only_yours"],
    ["profile.link_now", "page.cancel"],
  );
  if (answer !== "profile.link_now") return;
  const key = newSecret();
  /** @type {Message | null} */
  let reply = null;
  while (!reply) {
    await connected();
    const own = state.player && ownKey();
    // A browser that is this player's already stays one device.
    reply = own ? await sayHello(own, { link }) : null;
    if (reply && !(reply.type === "error" && reply.code === "bad_message")) break;
    const drawn = { server: state.server?.id ?? "", key, name: "" };
    saveKey(drawn);
    reply = await sayHello(drawn, { link });
    if (reply?.type === "error") forgetKey(drawn);
  }
  if (reply.type === "error") return tell(`error.${reply.code}`);
  connect();
  tell("player.linked", { name: state.name });
  onLinked();
}

/**
 * @param {Request} asked
 * @returns {Promise<Message | null>} Null if it has failed, and the player has been told why.
 */
export async function request(asked) {
  const answer = await ask(asked);
  if (answer && answer.type !== "error") return answer;
  tell(answer ? `error.${answer.code}` : "connection.not_now");
  return null;
}

/**
 * @param {string} key
 * @param {{name?: string}} facts
 */
export function tell(key, facts = {}) {
  change({ notice: state.words.say(key, facts) });
}

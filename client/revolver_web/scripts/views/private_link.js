/** A link that must stay secret: a seat's, a new device's, or the alerts'. It is in the page only while it is shown. */
import { moveToAnotherDevice } from "../commands/playing.js";
import { hideSecretLink } from "../commands/profile.js";
import { seatedAt } from "../game/game.js";
import { deviceLinkIn, linkTo } from "../language/links.js";
import { state } from "../state.js";
import { find, findAs, mark, onPress, setText } from "./dom.js";
import { copy, drawQrCode, reachOf } from "./invitation.js";

/** @import { SecretLink, State } from "../state.js" */

/** The keys of its title, its warning, and the note under it. */
const WORDS = {
  seat: ["private.title", "private.warning", "private.how"],
  device: ["player.link_title", "player.link_warning", "player.link_lasts"],
  alerts: ["alerts.title", "alerts.how", "alerts.secret"],
};

const dialog = findAs("#private", HTMLDialogElement);
const link = findAs("input", HTMLInputElement, dialog);
const qr = findAs(".qr", SVGSVGElement, dialog);
const note = find("[role=status]", dialog);
const opener = Object.assign(document.createElement("a"), { target: "_blank", rel: "noreferrer" });

note.before(opener);
onPress(".move-away", moveToAnotherDevice);
onPress("#copy-private", async () => {
  setText(note, state.words.say((await copy(link)) ? "invitation.copied" : "invitation.selected"));
});
dialog.addEventListener("close", hideSecretLink);

/**
 * @param {State} state
 * @param {State} before
 */
export function drawPrivateLink(state, before) {
  const { words } = state;
  const [shown, shownBefore] = [state, before].map(linkIn);
  if (!shown && !shownBefore) return;
  const text = shown?.link ?? "";
  if (link.value !== text) link.value = text;
  drawQrCode(qr, text, shown?.qr);
  opener.hidden = shown?.kind !== "alerts";
  opener.href = opener.hidden ? "" : text;
  const isUsed = shown?.kind === "device" && state.games?.linked_at !== before.games?.linked_at;
  if (!shown || isUsed) return dialog.close();
  if (shownBefore) return;
  const facts = { time: words.duration(shown.seconds ?? 0) };
  const [title = "", warning = "", lasts = ""] = WORDS[shown.kind].map((key) => words.say(key, facts));
  const how = deviceLinkIn(text)?.code ? `${lasts} ${words.say("player.link_leads_here")}` : lasts;
  const isLocal = reachOf(new URL(text).hostname) === "this_machine";
  mark(dialog, { kind: shown.kind });
  setText(find("h2", dialog), title);
  setText(find("#private-warning"), warning);
  setText(opener, words.say("profile.open_alerts"));
  setText(
    note,
    isLocal ? `${words.say("invitation.this_machine")} ${shown.kind === "seat" ? "" : how}` : how,
  );
  link.setAttribute("aria-label", title);
  dialog.showModal();
  link.scrollLeft = shown.kind === "alerts" ? 0 : link.scrollWidth; // another's start reads like the invitation
}

/**
 * @param {State} state
 * @returns {SecretLink | null}
 */
function linkIn({ game, server, showsPrivateLink, secretLink }) {
  const seated = showsPrivateLink && game && seatedAt(game);
  if (!seated) return secretLink;
  return { kind: "seat", link: linkTo(`${seated.code}.${seated.token}`, server).href, qr: game.qr };
}

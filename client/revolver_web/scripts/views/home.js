/** The first screen: an invitation, a name, and the ways to a table. */
import { askForPassword, challenge, checkName, giveName } from "../commands/player.js";
import {
  goToScreen,
  join,
  openPastGames,
  openTable,
  pick,
  returnToOwnTable,
  showInvitation,
  watch,
} from "../commands/tables.js";
import { STRENGTHS } from "../game/results.js";
import { termsInFull } from "../game/your_games.js";
import { deviceLinkIn } from "../language/links.js";
import { state } from "../state.js";
import { preferences } from "../storage/preferences.js";
import { clone, find, findAs, make, mark, onPress, onSubmit, setPips, setText } from "./dom.js";
import { troubleIn } from "./page.js";

/** @import { Words } from "../language/words.js" */
/** @import { State } from "../state.js" */

const DAYS = Array.from({ length: 14 }, (_, place) => place + 1);

const home = find("#home");
const name = findAs("#name", HTMLInputElement);
const code = findAs("#code", HTMLInputElement);
const notice = find("#home-notice");
const termsDialog = findAs("#terms", HTMLDialogElement);
const terms = findAs("#terms form", HTMLFormElement);

/** @type {(() => void) | null} What was pressed while there was no name. */
let awaitingName = null;

name.addEventListener("change", () => name.value.trim() && giveName(name.value));
onSubmit("#naming", () => withName(code.value.trim() ? joinByCode : (awaitingName ?? chooseOpponent)));
onSubmit("#joining", joinByCode);
terms.addEventListener("submit", () => {
  const chosen = new FormData(terms);
  const days = chosen.get("clock") === "days" ? Number(chosen.get("days")) : null;
  void openTable(
    {
      for: state.challenged?.id,
      days,
      clock: Number(chosen.get("clock")) || null,
      notebook: chosen.has("notebook"),
      lobby: chosen.get("who") === "anyone",
    },
    state.challenged ? state.name : name.value,
  );
});
terms.addEventListener("change", () => mark(termsDialog, { days: terms.clock.value === "days" }));
termsDialog.addEventListener("close", () => challenge(null));
onPress("#play-friend", () => withName(() => showTerms(state)));
onPress("#watch", () => watch(code.value));
onPress("#unlock-invitation", askForPassword);
onPress("#open-record", openPastGames);
onPress("#elsewhere", () => goToScreen(""));
onPress("#own-table", returnToOwnTable);

/**
 * @param {State} state
 * @param {State} before
 */
export function drawHome(state, before) {
  const { words, invitedTo, storageTrouble } = state;
  if (state.name !== before.name) name.value = state.name;
  if (state.challenged && !before.challenged) showTerms(state);
  if (invitedTo !== before.invitedTo || (before.game && !state.game)) code.value = invitedTo ?? "";
  if (state.linked && !before.linked) code.value = "";
  if (state.question && deviceLinkIn(code.value)) code.value = "";
  if (words !== before.words)
    find("#levels ol").replaceChildren(...STRENGTHS.map((each) => levelRow(words, each)));
  if (state.game) return;
  const progress = state.connection === "dialling" ? words.say("home.connecting") : "";
  find("#own-table").hidden = !state.yourGames.some(
    ({ entry }) => entry.code === invitedTo && entry.phase === "waiting" && !entry.invited,
  );
  find("#join").classList.toggle("primary", invitedTo !== null);
  drawInvited(state);
  setText(notice, troubleIn(state) || state.notice || progress);
  setText(find("#storage-note"), storageTrouble ? words.say(`trouble.${storageTrouble}`) : "");
  if (state.notice && state.notice !== before.notice) notice.scrollIntoView({ block: "nearest" });
}

/** @param {State} state */
function drawInvited(state) {
  const [offer, title, ...details] = invitationOf(state);
  mark(home, { invited: state.invitedTo && offer });
  find("#elsewhere").classList.toggle("quiet", offer === "seat");
  setText(find("#invited h2"), title);
  setText(find("#invited p"), details.join(" "));
  find("#unlock-invitation").hidden = state.lobby !== "locked";
}

/**
 * @param {State} state
 * @returns {["seat" | "watching" | "nothing", string, ...string[]]} What it offers, its title, and the rest of its words.
 */
function invitationOf({ invitation, invitedTo, lobby, words }) {
  const unknown = words.say("home.invited", { code: invitedTo ?? "" });
  if (!invitation) return ["seat", unknown, lobby === "locked" ? words.say("password.asked") : ""];
  if (invitation.type === "error") {
    const why = words.say(`error.${invitation.code}`);
    const isWrong = invitation.code === "no_such_game";
    return isWrong
      ? ["nothing", words.say("invited.missing", { code: invitedTo ?? "" }), why]
      : ["seat", unknown, why];
  }
  const { phase, names, kept } = invitation;
  const wayBack = words.say("player.way_back");
  if (names[1]) {
    const players = words.say("invited.players", { first: names[0], second: names[1] });
    return ["watching", words.say(phase === "over" ? "invited.over" : "error.game_full"), players, wayBack];
  }
  if (kept) return ["watching", words.say("invited.kept", { name: names[0] }), wayBack];
  const shown = invitation.lobby ? words.say("challenge.shown") : "";
  return ["seat", words.say("invited.by", { name: names[0] }), termsInFull(words, invitation), shown];
}

function joinByCode() {
  if (deviceLinkIn(code.value)) void join(code.value);
  else withName(() => join(code.value, name.value));
}

/** A name alone does not say against whom to play. */
function chooseOpponent() {
  find("#play-friend").focus();
}

/** @param {string} table Its code. With no name yet, the player gets as far as its invitation. */
export function takeInvitation(table) {
  showInvitation(table);
  joinByCode();
}

/** @param {string} picked A table's code. */
export function joinFromLobby(picked) {
  pick(picked);
  withName(() => join(picked, name.value));
  if (awaitingName) code.value = picked;
}

/** @param {State} state */
function showTerms({ challenged, words }) {
  const isShown = challenged ? (challenged.isShown ?? true) : preferences().lobby;
  const days = findAs("select", HTMLSelectElement, terms);
  const options = DAYS.map((count) => new Option(words.count("days", count), String(count)));
  const chosen = days.value || "3";
  days.replaceChildren(...options);
  days.value = chosen;
  findAs(`[value=${isShown ? "anyone" : "link"}]`, HTMLInputElement, terms).checked = true;
  setText(
    find("#terms-title"),
    words.say(challenged ? "challenge.name" : "home.friend", challenged ? { name: challenged.name } : {}),
  );
  mark(termsDialog, { challenge: challenged !== null, days: terms.clock.value === "days" });
  termsDialog.showModal();
}

/** @param {() => void} command If the name is missing, it is asked for, and Enter there goes on with this. */
function withName(command) {
  awaitingName = checkName(name.value) ? null : command;
  if (awaitingName) name.focus();
  else command();
}

/**
 * @param {Words} words
 * @param {number} strength
 */
function levelRow(words, strength) {
  const row = clone("level-row");
  find("b", row).append(words.say("opening.level", { level: strength }));
  find("button", row).append(" ", make("small", words.say(`level.about.${strength}`)));
  find("button", row).addEventListener("click", () => openTable({ strength }, name.value));
  setPips(find(".pips", row), STRENGTHS.length, strength);
  return row;
}

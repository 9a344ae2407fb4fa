/** The first screen: a name, and the ways to a table. */
import { challenge, checkName, giveName } from "../commands/player.js";
import { join, leave, openPastGames, openTable, pick, returnToOwnTable, watch } from "../commands/tables.js";
import { STRENGTHS } from "../game/results.js";
import { deviceLinkIn } from "../language/links.js";
import { state } from "../state.js";
import { preferences } from "../storage/preferences.js";
import { clone, find, findAs, make, mark, onPress, setPips, setText } from "./dom.js";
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

name.addEventListener("change", () => name.value.trim() && giveName(name.value));
find("#entrance").addEventListener("submit", (event) => {
  event.preventDefault();
  if (deviceLinkIn(code.value) || hasName()) void join(code.value, name.value);
});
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
onPress("#play-friend", () => hasName() && showTerms(state));
onPress("#watch", () => watch(code.value));
onPress("#learn", () => openTable({ lesson: 1 }, name.value));
onPress("#open-record", openPastGames);
onPress("#elsewhere", leave);
onPress("#own-table", returnToOwnTable);

/**
 * @param {State} state
 * @param {State} before
 */
export function drawHome(state, before) {
  const { words, invitedTo, storageTrouble } = state;
  if (state.name !== before.name) name.value = state.name;
  if (state.challenged && !before.challenged) showTerms(state);
  if (invitedTo !== before.invitedTo) code.value = invitedTo ?? "";
  if (state.linked && !before.linked) code.value = "";
  if (state.question && deviceLinkIn(code.value)) code.value = "";
  if (words !== before.words)
    find("#levels ol").replaceChildren(...STRENGTHS.map((each) => levelRow(words, each)));
  if (state.game) return;
  const progress = state.connection === "dialling" ? words.say("home.connecting") : "";
  mark(home, { invited: invitedTo });
  find("#own-table").hidden = !state.yourGames.some(
    ({ entry }) => entry.code === invitedTo && entry.phase === "waiting" && !entry.invited,
  );
  find("#join").classList.toggle("primary", invitedTo !== null);
  setText(find("#invited"), words.say("home.invited", { code: invitedTo ?? "" }));
  setText(notice, troubleIn(state) || state.notice || progress);
  setText(find("#storage-note"), storageTrouble ? words.say(`trouble.${storageTrouble}`) : "");
  if (state.notice && state.notice !== before.notice) notice.scrollIntoView({ block: "nearest" });
}

/** @param {string} picked A table's code. If a name is needed first, it waits in the form. */
export function joinFromLobby(picked) {
  pick(picked);
  if (hasName()) void join(picked, name.value);
  else code.value = picked;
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

function hasName() {
  const isGiven = checkName(name.value);
  if (!isGiven) name.focus();
  return isGiven;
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

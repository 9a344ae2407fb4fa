/** The first screen: a name, and the ways to a table. */
import { giveName, join, leave, openRecord, openTable, pick, watch } from "../commands/tables.js";
import { preferences } from "../kept/preferences.js";
import { STRENGTHS } from "../kept/streak.js";
import { clone, find, findAs, make, mark, onPress, setPips, setText } from "./dom.js";
import { troubleIn } from "./page.js";

/** @import { Words } from "../language/words.js" */
/** @import { State } from "../store.js" */

const home = find("#home");
const name = findAs("#name", HTMLInputElement);
const code = findAs("#code", HTMLInputElement);
const notice = find("#home-notice");
const terms = findAs("#terms form", HTMLFormElement);

name.value = preferences().name;
findAs("[value=anyone]", HTMLInputElement, terms).checked = preferences().lobby;
name.addEventListener("change", () => name.value.trim() && giveName(name.value));
find("#entrance").addEventListener("submit", (event) => {
  event.preventDefault();
  if (hasName()) join(code.value);
});
terms.addEventListener("submit", () => {
  const chosen = new FormData(terms);
  openTable({
    clock: Number(chosen.get("clock")) || null,
    notebook: chosen.has("notebook"),
    lobby: chosen.get("who") === "anyone",
  });
});
onPress("#play-friend", () => hasName() && findAs("#terms", HTMLDialogElement).showModal());
onPress("#watch", () => watch(code.value));
onPress("#learn", () => openTable({ lesson: 1 }));
onPress("#open-record", openRecord);
onPress("#elsewhere", leave);

/**
 * @param {State} state
 * @param {State} before
 */
export function drawHome(state, before) {
  const { words, invitedTo, server } = state;
  if (invitedTo !== before.invitedTo) code.value = invitedTo ?? "";
  if (state.linked && !before.linked) code.value = "";
  if (words !== before.words)
    find("#levels ol").replaceChildren(...STRENGTHS.map((each) => levelRow(words, each)));
  if (state.game) return;
  const trouble = troubleIn(server?.admits_page === false ? { ...state, trouble: "name_refused" } : state);
  const progress = state.connection === "dialling" ? words.say("home.connecting") : "";
  mark(home, { invited: invitedTo });
  find("#join").classList.toggle("primary", invitedTo !== null);
  setText(find("#invited"), words.say("home.invited", { code: invitedTo ?? "" }));
  setText(notice, trouble || state.notice || progress);
  if (state.notice && state.notice !== before.notice) notice.scrollIntoView({ block: "nearest" });
}

/** @param {string} picked A table's code. If a name is needed first, it waits in the form. */
export function joinFromLobby(picked) {
  pick(picked);
  if (hasName()) join(picked);
  else code.value = picked;
}

function hasName() {
  const isGiven = giveName(name.value);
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
  find("button", row).addEventListener("click", () => openTable({ strength }));
  setPips(find(".pips", row), STRENGTHS.length, strength);
  return row;
}

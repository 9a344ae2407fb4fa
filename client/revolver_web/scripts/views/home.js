/** The first screen: a name, and the ways to a table. */
import { giveName, join, leave, openTable, resume, watch } from "../commands/tables.js";
import { preferences } from "../kept/preferences.js";
import { STRENGTHS } from "../kept/streak.js";
import { clone, find, findAs, make, mark, onPress, setPips, setText } from "./dom.js";
import { troubleIn } from "./page.js";

/** @import { SavedSeat } from "../kept/seats.js" */
/** @import { Words } from "../language/words.js" */
/** @import { State } from "../store.js" */

const MOST_SEATS_SHOWN = 5;

const home = find("#home");
const name = findAs("#name", HTMLInputElement);
const code = findAs("#code", HTMLInputElement);
const terms = findAs("#terms form", HTMLFormElement);

name.value = preferences().name;
name.addEventListener("change", () => name.value.trim() && giveName(name.value));
find("#entrance").addEventListener("submit", (event) => {
  event.preventDefault();
  if (hasName()) join(code.value);
});
terms.addEventListener("submit", () => {
  const chosen = new FormData(terms);
  openTable({ clock: Number(chosen.get("clock")) || null, notebook: chosen.has("notebook") });
});
onPress("#play-friend", () => hasName() && findAs("#terms", HTMLDialogElement).showModal());
onPress("#watch", () => watch(code.value));
onPress("#learn", () => openTable({ lesson: 1 }));
onPress("#elsewhere", leave);

/**
 * @param {State} state
 * @param {State} before
 */
export function drawHome(state, before) {
  const { words, invitedTo, seats, server } = state;
  if (invitedTo !== before.invitedTo) code.value = invitedTo ?? "";
  if (words !== before.words)
    find("#levels ol").replaceChildren(...STRENGTHS.map((each) => levelRow(words, each)));
  if (words !== before.words || seats !== before.seats) {
    find("#seats").replaceChildren(...seats.slice(0, MOST_SEATS_SHOWN).map((seat) => seatRow(words, seat)));
  }
  if (state.game) return;
  const trouble = troubleIn(server?.admits_page === false ? { ...state, trouble: "name_refused" } : state);
  const progress = state.connection === "dialling" ? words.say("home.connecting") : "";
  mark(home, { invited: invitedTo });
  find("#join").classList.toggle("primary", invitedTo !== null);
  setText(find("#invited"), words.say("home.invited", { code: invitedTo ?? "" }));
  setText(find("#home-notice"), trouble || state.notice || progress);
}

function hasName() {
  const isGiven = giveName(name.value);
  if (!isGiven) name.focus();
  return isGiven;
}

/**
 * @param {Words} words
 * @param {SavedSeat} seat
 */
function seatRow(words, seat) {
  const row = clone("seat-row");
  const key = seat.opponent ? "home.continue_with" : "home.continue_at";
  find("span", row).textContent = words.say(key, { name: seat.opponent ?? "", code: seat.code });
  find("button", row).addEventListener("click", () => resume(seat));
  return row;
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

/** The page's language, its fixed words, and which screen is on show. */
import { switchLanguage } from "../commands/settings.js";
import { leave } from "../commands/tables.js";
import { seatedAt } from "../game/game.js";
import { OWN_PAGE } from "../language/links.js";
import { find, mark, onPress } from "./dom.js";

/** @import { Words } from "../language/words.js" */
/** @import { State } from "../state.js" */

const loading = find("#loading");
const screens = {
  home: find("#home"),
  record: find("#record"),
  standings: find("#standings"),
  invitation: find("#invitation"),
  table: find("#table"),
};

onPress(".language", switchLanguage);
onPress(".leave", leave);

/**
 * @param {State} state
 * @param {State} before
 */
export function drawPage(state, before) {
  if (state.words !== before.words) translate(state.words);
  const shown = screens[screenOf(state)];
  const isNew = shown.hidden;
  for (const screen of Object.values(screens)) screen.hidden = screen !== shown;
  mark(screens.table, {
    mode: modeOf(state),
    puzzle: Boolean(state.replay?.puzzle),
    journal: state.journalOpen,
    offline: state.connection !== "open" && !state.replay,
  });
  loading.remove();
  if (isNew) find("h1", shown).focus({ preventScroll: true });
}

/** @param {State} state */
export function screenOf({ game, pastGames, period }) {
  if (!game && period) return "standings";
  if (!game) return pastGames ? "record" : "home";
  return game.view.phase === "waiting" && seatedAt(game) ? "invitation" : "table";
}

/** @param {State} state */
function modeOf({ game, replay }) {
  if (replay) return replay.puzzle ? "playing" : "replay";
  if (game?.view.phase === "over") return "over";
  return game && seatedAt(game) ? "playing" : "watching";
}

/** @param {Words} words */
function translate(words) {
  const isPersian = words.language === "fa";
  document.documentElement.lang = words.language;
  document.documentElement.dir = isPersian ? "rtl" : "ltr";
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = words.say(element.getAttribute("data-say") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", words.say(element.getAttribute("data-label") ?? ""));
  }
  for (const element of document.querySelectorAll(".language"))
    element.setAttribute("lang", isPersian ? "en" : "fa");
}

/** @param {State} state What keeps the connection from opening, if that is known. */
export function troubleIn({ trouble, words }) {
  const setting = `--public-address ${OWN_PAGE}`;
  return trouble ? words.say(`trouble.${trouble}`, { setting }) : "";
}

/** @param {State} state At a table whose connection is not open. */
export function outageIn(state) {
  if (state.connection === "taken_over") return state.words.say("trouble.elsewhere");
  return troubleIn(state) || state.words.say("connection.lost");
}

/** The screen of the standings. Each cell in the player's own row leads to a game against that column's player. */
import { askForPassword } from "../../commands/player.js";
import { choosePeriod, enterStandings, playAgainst } from "../../commands/standings.js";
import { decline, goToScreen } from "../../commands/tables.js";
import { fixtureWith, termsInBrief } from "../../game/your_games.js";
import { state } from "../../state.js";
import { find, findAs, make, mark, onPress, onSubmit, setText } from "../dom.js";
import { drawRows, settle } from "../lists/rows.js";
import { screenOf, troubleIn } from "../page.js";
import { leagueTable, resultRow } from "./league.js";

/** @import { GameEntry, Standing, Standings } from "../../protocol.js" */
/** @import { Period } from "../../game/results.js" */
/** @import { Words } from "../../language/words.js" */
/** @import { State } from "../../state.js" */
/** @import { Row } from "../lists/rows.js" */

const screen = find("#standings");
const entering = find("#entering");
const name = findAs("input", HTMLInputElement, entering);
const grid = find("#grid");
let drawn = "";
let order = "";
let isPressed = false;

// A button that is replaced between a press and its release loses the press. So the grid waits.
grid.addEventListener("pointerdown", () => {
  isPressed = true;
});
for (const type of ["pointerup", "pointercancel"])
  addEventListener(type, () => isPressed && setTimeout(release));

function release() {
  isPressed = false;
  drawStandings(state, state);
}

onPress("#open-standings", () => goToScreen("standings"));
onPress("#close-standings", () => goToScreen(""));
onPress("#unlock-standings", askForPassword);
onSubmit("#entering", () => enterStandings(name.value));
find("#periods").addEventListener("change", () => {
  choosePeriod(/** @type {Period} */ (findAs("#periods :checked", HTMLInputElement).value));
});

/**
 * @param {State} state
 * @param {State} before
 */
export function drawStandings(state, before) {
  const { words, standings, player, games, period, lobby } = state;
  if (state.name !== before.name) name.value = state.name;
  if (screenOf(state) !== "standings") return;
  const isListed = standings?.players.some(({ id }) => id === player?.id);
  const hadFocus = entering.matches(":focus-within");
  if (standings || !player || lobby === "locked") entering.hidden = Boolean(isListed || standings?.more);
  if (hadFocus && entering.hidden) grid.focus();
  findAs(`#periods [value=${period}]`, HTMLInputElement).checked = true;
  find("#unlock-standings").hidden = lobby !== "locked";
  setText(find(".notice", screen), troubleIn(state) || state.notice);

  const fixtures = standings?.players.map((opponent) => fixtureWith(games, opponent)) ?? [];
  const content = JSON.stringify([words.language, standings, player?.id, fixtures]);
  if (content === drawn || isPressed) return;
  drawn = content;
  const rows = standings?.players.map((opponent, place) => rowFor(words, opponent, fixtures[place])) ?? [];
  const when = /** @type {const} */ ({
    timeStyle: "short",
    dateStyle: period === "tonight" ? undefined : "medium",
  });
  const results = standings?.results.map((result) => resultRow(words, result, when)) ?? [];
  const notes = [
    standings?.players.length === 0 && "standings.none",
    isListed && (rows.length > 1 ? "league.how" : "league.alone"),
    standings?.more && "standings.more",
  ];
  find("#league").hidden = rows.length === 0;
  if (standings) drawGrid(state, standings, rows, fixtures);
  const waiting = rows.filter((_, place) => fixtures[place]);
  drawRows(words, find("#fixtures"), [
    ...waiting.filter(({ isLit }) => isLit),
    ...waiting.filter(({ isLit }) => !isLit),
  ]);
  setText(find("#grid-note"), notes.flatMap((key) => (key ? words.say(key) : [])).join(" "));
  find("#latest-results").hidden = results.length === 0;
  find("#latest-results ol").replaceChildren(...results);
}

/**
 * @param {State} state
 * @param {Standings} standings
 * @param {Row[]} rows What a press does, for each opponent.
 * @param {(GameEntry | undefined)[]} fixtures
 */
function drawGrid({ words, player }, standings, rows, fixtures) {
  const players = [...standings.players];
  const table = leagueTable(words, standings, players, players);
  const focused = grid.querySelector("button:focus")?.getAttribute("value");
  const own = table.querySelector(`[data-player="${player?.id}"]`);
  if (own) mark(own, { own: true });
  for (const [place, cell] of [...(own?.querySelectorAll("td") ?? [])].entries()) {
    const row = rows[place];
    if (row && row.key !== player?.id)
      cell.replaceChildren(cellButton(row, cell.textContent, fixtures[place]));
  }
  grid.style.setProperty("--players", String(players.length));
  grid.replaceChildren(table);
  if (focused)
    [...table.querySelectorAll("button")]
      .find(({ value }) => value === focused)
      ?.focus({ preventScroll: true });
  // A result may reorder the grid under a finger, and a press would then challenge someone else.
  const before = order;
  order = String(players.map(({ id }) => id));
  if (before && order !== before) settle(table);
}

/**
 * @param {Row} row
 * @param {string | null} score
 * @param {GameEntry | undefined} fixture
 */
function cellButton({ key, title, command }, score, fixture) {
  const stage = fixture && stageOf(fixture);
  const button = make("button", (!stage && score) || "");
  button.setAttribute("aria-label", `${title} ${button.textContent}`);
  button.setAttribute("value", key);
  button.title = title;
  button.onclick = command;
  mark(button, { stage: stage ?? (!score && "unplayed") });
  return button;
}

/** @param {GameEntry} fixture */
const stageOf = ({ invited, phase }) => (invited ? "invited" : phase === "waiting" ? "sent" : "begun");

/**
 * @param {Words} words
 * @param {Standing} opponent
 * @param {GameEntry | undefined} fixture
 * @returns {Row}
 */
function rowFor(words, { id, name }, fixture) {
  const title = words.say(fixture ? `league.${stageOf(fixture)}` : "challenge.name", { name });
  const row = { key: id, title, details: [], sprite: "next", command: () => playAgainst(id, fixture) };
  if (fixture?.phase !== "waiting") return { ...row, isLit: fixture?.your_move };
  return {
    ...row,
    details: [
      ...termsInBrief(words, fixture),
      words.say(fixture.lobby ? "league.counts" : "opening.private"),
    ],
    isLit: fixture.invited,
    second: {
      label: words.say(fixture.invited ? "challenge.decline" : "rematch.take_back"),
      command: () => decline(fixture),
    },
  };
}

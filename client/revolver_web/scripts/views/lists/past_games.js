/** "Your record": the tally against each opponent, and the finished games. Each is drawn a page at a time. */
import { openGame } from "../../commands/replaying.js";
import { tellsInWords } from "../../game/review.js";
import { nameKey } from "../../language/names.js";
import { state } from "../../state.js";
import { clone, find, make, onPress, setText } from "../dom.js";
import { detailsOf, drawRows } from "./rows.js";

/** @import { Opponent, Result, Tally } from "../../game/results.js" */
/** @import { Words } from "../../language/words.js" */
/** @import { State } from "../../state.js" */
/** @import { Row } from "./rows.js" */

const PAGE = { tallies: 12, results: 25 };

let shown = { ...PAGE };
/** @type {string | null} The game whose replay the player will come back from. */
let opened = null;

for (const id of /** @type {const} */ (["tallies", "results"])) {
  onPress(`#${id} > button`, () => {
    const first = shown[id];
    shown[id] += PAGE[id];
    drawLists(state);
    find(`#${id} li:nth-child(${first + 1}) > *`).focus();
  });
}

/**
 * @param {State} state
 * @param {State} before
 */
export function drawPastGames(state, before) {
  if (!state.pastGames || state.game) return;
  if (!before.pastGames) shown = { ...PAGE };
  drawLists(state);
  const item = before.game && find("#results").querySelector(`[data-key="${CSS.escape(opened ?? "")}"]`);
  if (item) find("button", item).focus();
}

/** @param {State} state */
function drawLists({ pastGames, words, notice, tells, player }) {
  if (!pastGames) return;
  const { tallies, results, damaged, isRefused } = pastGames;
  const dates = new Intl.DateTimeFormat(words.locale, { dateStyle: "medium" });
  find("#tallies ul").replaceChildren(
    ...tallies.slice(0, shown.tallies).map((tally) => tallyRow(words, tally)),
  );
  drawRows(
    words,
    find("#results ul"),
    results.slice(0, shown.results).map((result) => resultRow(words, dates, result)),
  );
  for (const id of /** @type {const} */ (["tallies", "results"])) {
    find(`#${id}`).hidden = pastGames[id].length === 0;
    find(`#${id} > button`).hidden = pastGames[id].length <= shown[id];
  }
  const habits = player && tells?.games ? tellsInWords(words, tells) : null;
  find("#own-tells").hidden = !habits;
  setText(
    find("#own-tells small"),
    words.say(habits?.length ? "tells.about" : "tells.none", { games: tells?.games ?? 0 }),
  );
  find("#own-tells ul").replaceChildren(...(habits ?? []).map((habit) => make("li", habit)));
  const note = isRefused ? "home.no_record" : results.length > 0 ? "record.on_this_device" : "record.none";
  setText(
    find("#record-note"),
    notice || words.say(damaged ? "trouble.damaged_results" : note, { count: damaged }),
  );
}

/**
 * @param {Words} words
 * @param {Tally} tally
 */
function tallyRow(words, { player, opponent, hinted, won, lost, run }) {
  const row = clone("tally-row");
  const count = Math.abs(run);
  const [one, many] =
    run > 0 ? ["record.last_won", "record.run_won"] : ["record.last_lost", "record.run_lost"];
  const details = [...(hinted ? ["record.hinted"] : []), count > 1 ? many : one];
  setText(find("b", row), nameOf(words, opponent));
  setText(
    find("small", row),
    detailsOf(words, [playedAs(words, player), ...details.map((key) => words.say(key, { count }))]),
  );
  setText(find(".score", row), words.say("record.tally", { won, lost }));
  return row;
}

/**
 * @param {Words} words
 * @param {Intl.DateTimeFormat} dates
 * @param {Result} result
 * @returns {Row}
 */
function resultRow(words, dates, { key, player, opponent, won, hinted, turns, endedAt }) {
  return {
    key,
    title: opponent.strength ? nameOf(words, opponent) : words.say("games.against", { name: opponent.name }),
    details: [
      words.say(won === null ? "record.no_winner" : won ? "record.won" : "record.lost"),
      dates.format(endedAt * 1000),
      words.say(turns === 1 ? "record.one_turn" : "record.turns", { turns }),
      hinted ? words.say("record.hinted") : "",
      playedAs(words, player),
    ],
    sprite: "next",
    isLit: won === true,
    command: () => {
      opened = key;
      void openGame(key);
    },
  };
}

/**
 * @param {Words} words
 * @param {Opponent} opponent
 */
function nameOf(words, { name, strength }) {
  return strength ? words.say("games.computer", { level: words.say(`level.${strength}`) }) : name;
}

/**
 * @param {Words} words
 * @param {string | undefined} name Someone else may have played in this browser.
 */
const playedAs = (words, name) =>
  name && nameKey(name) !== nameKey(state.name) ? words.say("profile.as", { name }) : "";

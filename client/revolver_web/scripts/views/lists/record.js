/** The player's record: the score against each opponent, and the finished games. Each is drawn a page at a time. */
import { followRecord, openGame } from "../../commands/record.js";
import "../table/replay.js"; // now, while the server is there
import { state } from "../../store.js";
import { clone, find, onPress, setText } from "../dom.js";
import { detailsOf, drawRows } from "./rows.js";

/** @import { Opponent, Result, Tally } from "../../game/results.js" */
/** @import { Words } from "../../language/words.js" */
/** @import { State } from "../../store.js" */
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
export function draw(state, before) {
  if (state.inRecord && state.inRecord !== before.inRecord) void followRecord();
  if (!state.record || state.game) return;
  if (!before.record) shown = { ...PAGE };
  drawLists(state);
  const item = before.game && find("#results").querySelector(`[data-key="${CSS.escape(opened ?? "")}"]`);
  if (item) find("button", item).focus();
}

/** @param {State} state */
function drawLists({ record, words, notice }) {
  if (!record) return;
  const { tallies, results, isRefused } = record;
  const english = navigator.languages.find((tag) => /^en\b/i.test(tag)) ?? "en";
  const dates = new Intl.DateTimeFormat(words.language === "fa" ? "fa" : english, { dateStyle: "medium" });
  find("#tallies ul").replaceChildren(
    ...tallies.slice(0, shown.tallies).map((tally) => tallyRow(words, tally)),
  );
  drawRows(
    words,
    find("#results ul"),
    results.slice(0, shown.results).map((result) => resultRow(words, dates, result)),
  );
  for (const id of /** @type {const} */ (["tallies", "results"])) {
    find(`#${id}`).hidden = record[id].length === 0;
    find(`#${id} > button`).hidden = record[id].length <= shown[id];
  }
  const note = isRefused ? "home.no_record" : results.length > 0 ? "record.on_this_device" : "record.none";
  setText(find("#record-note"), notice || words.say(note));
}

/**
 * @param {Words} words
 * @param {Tally} tally
 */
function tallyRow(words, { opponent, hinted, won, lost, run }) {
  const row = clone("tally-row");
  const count = Math.abs(run);
  const [one, many] =
    run > 0 ? ["record.last_won", "record.run_won"] : ["record.last_lost", "record.run_lost"];
  const details = [...(hinted ? ["record.hinted"] : []), count > 1 ? many : one];
  setText(find("b", row), nameOf(words, opponent));
  setText(
    find("small", row),
    detailsOf(
      words,
      details.map((key) => words.say(key, { count })),
    ),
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
function resultRow(words, dates, { key, opponent, won, hinted, turns, endedAt }) {
  return {
    key,
    title: opponent.strength ? nameOf(words, opponent) : words.say("games.against", { name: opponent.name }),
    details: [
      words.say(won === null ? "record.no_winner" : won ? "record.won" : "record.lost"),
      dates.format(endedAt * 1000),
      words.say(turns === 1 ? "record.one_turn" : "record.turns", { turns }),
      hinted ? words.say("record.hinted") : "",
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

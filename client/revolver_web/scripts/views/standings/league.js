/** The parts of the standings that the wall and the page's own screen share. */
import { make, mark } from "../dom.js";

/** @import { Result, Standing, Standings } from "../../protocol.js" */
/** @import { Words } from "../../language/words.js" */

/**
 * @param {Words} words
 * @param {{won: number, lost: number}} tally
 */
const scoreOf = (words, { won, lost }) => words.digits(`${won}–${lost}`);

/**
 * A row for each of the players, and a column for each of the opponents. A row's `data-player` is an id.
 * @param {Words} words
 * @param {Standings} standings
 * @param {Standing[]} players
 * @param {Standing[]} opponents
 */
export function leagueTable(words, standings, players, opponents) {
  const wins = new Map(standings.pairs.map(({ winner, loser, games }) => [`${winner} ${loser}`, games]));
  const table = Object.assign(document.createElement("table"), { className: "league" });
  const heads = opponents.map(({ name }) => holding("th", make("bdi", name), "opponent"));
  table
    .createTHead()
    .insertRow()
    .append(make("th", words.say("league.tally")), ...heads);
  const body = table.createTBody();
  for (const player of players) {
    const row = body.insertRow();
    const ahead = standings.players.findIndex(({ won, lost }) => won === player.won && lost === player.lost);
    const head = holding("th", make("div"));
    const place = make("i", player.won + player.lost > 0 ? words.digits(ahead + 1) : "");
    head.firstElementChild?.append(place, make("bdi", player.name), make("b", scoreOf(words, player)));
    head.setAttribute("scope", "row");
    mark(row, { player: player.id, leads: ahead === 0 && player.won > 0 });
    row.append(head);
    for (const { id } of opponents) {
      const [won = 0, lost = 0] = [wins.get(`${player.id} ${id}`), wins.get(`${id} ${player.id}`)];
      const cell = row.insertCell();
      const lead = ["behind", "even", "ahead"][Math.sign(won - lost) + 1];
      cell.textContent = won + lost ? scoreOf(words, { won, lost }) : "";
      mark(cell, { lead: id === player.id ? "self" : won + lost > 0 && lead });
    }
  }
  return table;
}

/**
 * @param {Words} words
 * @param {Result} result
 */
export const resultInWords = (words, { winner_name, loser_name }) =>
  words.say("standings.result", { winner: winner_name, loser: loser_name });

/**
 * @param {Words} words
 * @param {Result} result
 * @param {Intl.DateTimeFormatOptions} when
 */
export function resultRow(words, result, when) {
  const row = holding("li", make("span", resultInWords(words, result)));
  row.append(" ", make("small", new Date(result.ended_at * 1000).toLocaleString(words.locale, when)));
  return row;
}

/**
 * @param {string} tag
 * @param {HTMLElement} child
 */
function holding(tag, child, className = "") {
  const element = make(tag, "", className);
  element.append(child);
  return element;
}

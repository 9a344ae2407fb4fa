/** What stands round the table on the wall: the way in, the games in play, the standings and the results. */
import { unlockWall } from "../commands/wall.js";
import { linkTo } from "../language/links.js";
import { clone, find, findAs, make, mark, setText } from "./dom.js";
import { drawQrCode, reachOf } from "./invitation.js";
import { troubleIn } from "./page.js";
import { leagueTable, resultInWords, resultRow } from "./standings/league.js";

/** @import { PlayedTable, Standings } from "../protocol.js" */
/** @import { Words } from "../language/words.js" */
/** @import { Wall } from "../live/wall.js" */
/** @import { State } from "../state.js" */

const GAMES_A_PAGE = 5;
const MOST_IN_GRID = 8;
const PLAYERS_A_COLUMN = 15;

const screen = find("#wall");
const lock = findAs("#wall-lock", HTMLFormElement);
const field = findAs("input", HTMLInputElement, lock);

mark(document.documentElement, { wall: true });
screen.hidden = false;
find("#table").role = "group";
find("#wall-stage").append(find("#table"));
lock.addEventListener("submit", (event) => {
  event.preventDefault();
  unlockWall(field.value);
  lock.reset();
});

/**
 * @param {State} state
 * @param {State} before
 */
export function drawWall(state, before) {
  const { wall, words, game, connection } = state;
  if (!wall) return;
  const earlier = words === before.words ? before.wall : null;
  /** @param {(keyof Wall)[]} parts */
  const isNew = (...parts) => parts.some((part) => wall[part] !== earlier?.[part]);
  const isLost = connection !== "open" && !wall.password;
  const waiting = words.say(wall.standings ? "headline.offline" : "home.connecting");
  mark(screen, { idle: !game, locked: wall.password });
  setText(find("#wall-trouble"), isLost ? troubleIn(state) || waiting : "");
  drawWayIn(state, wall);
  if (isNew("password")) drawLock(words, wall.password);
  if (isNew("playing", "page") || game?.greeting !== before.game?.greeting) drawGames(state, wall);
  if (isNew("standings", "page") && wall.standings) drawStandings(words, wall.standings, wall.page);
  if (isNew("news")) {
    find("#wall-news").replaceChildren(...(wall.news ? [make("p", resultInWords(words, wall.news))] : []));
  }
}

/**
 * @param {State} state
 * @param {Wall} wall
 */
function drawWayIn({ server, words }, { qr }) {
  const link = linkTo("standings", server);
  const reach = reachOf(link.hostname);
  const notes = [
    reach === "this_machine" && words.say("invitation.this_machine"),
    reach === "same_network" && words.say("wall.same_network"),
    server?.has_password && words.say("password.asked"),
  ];
  drawQrCode(findAs(".qr", SVGSVGElement, screen), link.href, qr);
  setText(find("#wall-address"), link.host + link.pathname.replace(/\/$/, ""));
  setText(find("#wall-note"), notes.filter(Boolean).join(" "));
}

/**
 * @param {Words} words
 * @param {Wall["password"]} password
 */
function drawLock(words, password) {
  if (!password) return;
  setText(find("p", lock), words.say(password === "wrong" ? "password.wrong" : "wall.locked"));
  requestAnimationFrame(() => field.focus());
}

/**
 * @param {State} state
 * @param {Wall} wall
 */
function drawGames({ words, game }, { playing, page }) {
  const rows = pageOf(playing, GAMES_A_PAGE, page).map((each) => {
    const row = gameRow(words, each);
    mark(row, { featured: each.code === game?.greeting.code });
    return row;
  });
  find("#wall-games").hidden = playing.length === 0;
  setText(find("#wall-games h2"), words.say("wall.playing", { count: playing.length }));
  find("#wall-games ul").replaceChildren(...rows);
}

/**
 * @param {Words} words
 * @param {PlayedTable} game
 */
function gameRow(words, { names, hits_taken = [0, 0], turn, strength }) {
  const row = clone("wall-game");
  for (const [seat, side] of row.querySelectorAll("p").entries()) {
    const hearts = [...side.querySelectorAll("svg")];
    const left = hearts.length - (hits_taken[seat] ?? 0);
    setText(find("bdi", side), seat && strength ? words.say("computer.name") : (names[seat] ?? ""));
    find(".lives", side).ariaLabel = words.say("wall.hearts", { count: left });
    for (const [place, heart] of hearts.entries()) mark(heart, { on: place < left });
  }
  setText(find("small", row), turn ? words.say("headline.turn", { turn }) : words.say("wall.hiding"));
  return row;
}

/**
 * A league gets its grid, and a crowd gets two columns.
 * @param {Words} words
 * @param {Standings} standings
 * @param {number} page
 */
function drawStandings(words, standings, page) {
  const players = pageOf(standings.players, 2 * PLAYERS_A_COLUMN, page);
  const opponents = standings.players.length <= MOST_IN_GRID ? players : [];
  const isCrowd = standings.players.length > PLAYERS_A_COLUMN;
  const half = Math.ceil(players.length / 2);
  const columns = isCrowd ? [players.slice(0, half), players.slice(half)] : [players];
  const tables = columns.map((column) => leagueTable(words, standings, column, opponents));
  const holder = find("#wall-league");
  mark(holder, { size: isCrowd ? "crowd" : opponents.length > 0 ? "league" : "list" });
  holder.replaceChildren(...(players.length > 0 ? tables : [make("p", words.say("standings.none"))]));
  const results = standings.results.map((result) => resultRow(words, result, { timeStyle: "short" }));
  find("#wall-results").hidden = results.length === 0;
  find("#wall-results ol").replaceChildren(...results);
}

/**
 * @template Item
 * @param {readonly Item[]} items
 * @param {number} size
 * @param {number} page After the last comes the first again.
 */
function pageOf(items, size, page) {
  const first = (page % Math.max(1, Math.ceil(items.length / size))) * size;
  return items.slice(first, first + size);
}

/** The first screen's lists: the player's games, and the lobby. */
import { askForPassword, clearSeat, join, resume, watch } from "../../commands/tables.js";
import { standingsIn } from "../../game/standing.js";
import { keepLookout } from "../../lookout.js";
import { isAtHome } from "../../store.js";
import { find, onPress, setText } from "../dom.js";
import { joinFromLobby } from "../home.js";
import { drawRows, steadily } from "./rows.js";

/** @import { OpenTable, PlayedTable } from "../../protocol.js" */
/** @import { Standing } from "../../game/standing.js" */
/** @import { Words } from "../../language/words.js" */
/** @import { State } from "../../store.js" */
/** @import { Row } from "./rows.js" */

/** Most answers change nothing. */
let drawn = "";

onPress("#unlock", askForPassword);

/** @param {State} state */
export function draw(state) {
  keepLookout();
  if (!isAtHome(state)) return;
  const { words, lobby, seats, isCutOff } = state;
  const tables = lobby === "locked" || isCutOff ? null : lobby;
  const own = new Set(seats.map(({ code }) => code));
  const games = standingsIn(state).map((standing) => gameRow(words, standing));
  const open = tables?.open.map((table) => openRow(words, table, own.has(table.code))) ?? [];
  const playing =
    tables?.playing.filter(({ code }) => !own.has(code)).map((table) => playedRow(words, table)) ?? [];
  const note = isCutOff
    ? "games.unknown"
    : tables && (tables.more ? "lobby.more" : !open.length && "lobby.none");
  const content = JSON.stringify([words.language, games, open, playing, note, lobby === "locked"]);
  if (content === drawn) return;
  drawn = content;
  steadily(() => {
    for (const [id, rows] of Object.entries({ games, open, playing })) {
      drawRows(words, find(`#${id} ul`), rows);
      find(`#${id}`).hidden = rows.length === 0;
    }
    find("#unlock").hidden = lobby !== "locked";
    setText(find("#lobby-note"), note ? words.say(note) : "");
  });
}

/**
 * @param {Words} words
 * @param {Standing} standing
 * @returns {Row}
 */
function gameRow(words, { seat, news, turn, isAwaited }) {
  const { code, token, opponent = "", strength, gone } = seat;
  const name = strength ? words.say("computer") : opponent;
  const title = strength ? "games.computer" : opponent ? "games.against" : "home.own_table";
  const details = [...news, ...(turn ? ["games.turn"] : []), ...(gone ? ["home.clear"] : [])];
  return {
    key: code + token.slice(0, 4), // one browser can hold both seats
    title: words.say(title, { name, code, level: words.say(`level.${strength}`) }),
    details: details.map((key) => words.say(key, { name, turn })),
    sprite: gone ? "close" : "next",
    isLit: isAwaited,
    command: () => (gone ? clearSeat(seat) : resume(seat)),
  };
}

/**
 * @param {Words} words
 * @param {OpenTable} table
 * @param {boolean} isOwn A press then leads back to the player's seat.
 * @returns {Row}
 */
function openRow(words, table, isOwn) {
  const { code, name, age, here } = table;
  const host = isOwn ? "home.yours" : here ? "lobby.host_here" : "lobby.host_away";
  return {
    key: code,
    title: words.say("lobby.table", { name }),
    details: [...termsOf(words, table), ageOf(words, age), words.say(host)],
    sprite: "move",
    command: () => (isOwn ? join(code) : joinFromLobby(code)),
  };
}

/**
 * @param {Words} words
 * @param {PlayedTable} table
 * @returns {Row}
 */
function playedRow(words, table) {
  const { code, names, strength } = table;
  return {
    key: code,
    title: words.say("lobby.game", { first: names[0], second: strength ? words.say("computer") : names[1] }),
    details: termsOf(words, table),
    sprite: "eye",
    command: () => watch(code),
  };
}

/**
 * @param {Words} words
 * @param {OpenTable | PlayedTable} table
 */
function termsOf(words, { clock, notebook }) {
  const time = clock ? words.say("lobby.clock", { seconds: clock }) : words.say("lobby.no_clock");
  return notebook ? [time] : [time, words.say("lobby.no_notebook")];
}

/**
 * @param {Words} words
 * @param {number} seconds
 */
function ageOf(words, seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return words.say("age.days", { count: Math.floor(hours / 24) });
  if (hours) return words.say("age.hours", { count: hours });
  return words.say(minutes ? "age.minutes" : "age.now", { count: minutes });
}

/** The first screen's lists: the player's games, and the lobby. */
import { askForPassword, challenge } from "../../commands/player.js";
import { returnToOwnTable, watch } from "../../commands/tables.js";
import { termsInBrief } from "../../game/your_games.js";
import { isAtHome, state } from "../../state.js";
import { find, make, onPress, setText } from "../dom.js";
import { joinFromLobby } from "../home.js";
import { gameRow } from "./game_rows.js";
import { drawRows, steadily } from "./rows.js";

/** @import { GameEntry, OpenTable, PlayedTable } from "../../protocol.js" */
/** @import { Words } from "../../language/words.js" */
/** @import { State } from "../../state.js" */
/** @import { Row } from "./rows.js" */

const MOST_LATELY = 5;

/** Most changes of the state change no row. */
let drawn = "";
let drawnFriends = "";

onPress("#unlock", askForPassword);
setInterval(() => drawLists(state), 60_000); // the time that is left to move

/** @param {State} state */
export function drawLists(state) {
  if (!isAtHome(state)) return;
  const { words, lobby, yourGames } = state;
  const isCutOff = state.trouble !== null;
  const tables = lobby === "locked" || isCutOff ? null : lobby;
  const own = new Set(yourGames.filter(({ saved }) => !saved?.gone).map(({ entry }) => entry.code));
  const games = yourGames.filter(({ news }) => news.length > 0).map((game) => gameRow(state, game));
  const quiet = yourGames.filter(({ news, entry }) => news.length === 0 && !entry.strength);
  const latest = firstAgainstEach(
    quiet.map(({ entry }) => entry),
    (entry) => entry.opponent,
  ).slice(0, MOST_LATELY);
  const lately = quiet.filter(({ entry }) => latest.includes(entry)).map((game) => gameRow(state, game));
  drawFriends(words, friendsIn(state));
  const open = tables?.open.map((table) => openRow(words, table, own.has(table.code))) ?? [];
  const playing =
    tables?.playing.filter(({ code }) => !own.has(code)).map((table) => playedRow(words, table)) ?? [];
  const note = tables && (tables.more ? "lobby.more" : !open.length && "lobby.none");
  const content = JSON.stringify([words.language, games, lately, open, playing, note, lobby === "locked"]);
  if (content === drawn) return;
  drawn = content;
  steadily(() => {
    for (const [id, rows] of Object.entries({ games, lately, open, playing })) {
      drawRows(words, find(`#${id} ul`), rows);
      find(`#${id}`).hidden = rows.length === 0;
    }
    find("#unlock").hidden = lobby !== "locked";
    setText(find("#lobby-note"), note ? words.say(note) : "");
  });
}

/**
 * @template {Partial<GameEntry>} Entry
 * @param {Entry[]} entries
 * @param {(entry: Entry) => string | null | undefined} opponentOf
 */
const firstAgainstEach = (entries, opponentOf) =>
  entries.filter(
    (entry) => opponentOf(entry) && entry === entries.find((each) => opponentOf(each) === opponentOf(entry)),
  );

/** @param {State} state Whom the player has played, and has no challenge with now. The latest first. */
function friendsIn({ games, olderGames, player }) {
  if (!games) return [];
  const waiting = games.unfinished.filter(({ phase }) => phase === "waiting").map((each) => each.opponent_id);
  const played = firstAgainstEach(
    [...games.unfinished, ...games.finished, ...olderGames],
    (each) => each.opponent_id,
  );
  return played
    .filter(({ opponent_id }) => opponent_id !== player?.id && !waiting.includes(opponent_id))
    .map(({ opponent_id, opponent, lobby }) => ({
      id: opponent_id ?? "",
      name: opponent ?? "",
      isShown: Boolean(lobby),
    }));
}

/**
 * @param {Words} words
 * @param {ReturnType<typeof friendsIn>} friends
 */
function drawFriends(words, friends) {
  const content = JSON.stringify([words.language, friends]);
  if (content === drawnFriends) return;
  drawnFriends = content;
  const buttons = friends.map((friend) =>
    Object.assign(make("button", words.say("challenge.name", { name: friend.name })), {
      onclick: () => challenge(friend),
    }),
  );
  find("#friends div").replaceChildren(...buttons);
  find("#friends").hidden = friends.length === 0;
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
    details: [...termsInBrief(words, table), ageOf(words, age), words.say(host)],
    sprite: "move",
    command: () => (isOwn ? returnToOwnTable(code) : joinFromLobby(code)),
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
    title: words.say("lobby.game", {
      first: names[0],
      second: strength ? words.say("computer.name") : names[1],
    }),
    details: termsInBrief(words, table),
    sprite: "eye",
    command: () => watch(code),
  };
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

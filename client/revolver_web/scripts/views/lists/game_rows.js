/** One of the player's games, as a row. */
import { decline, openGame } from "../../commands/tables.js";
import { termsInBrief } from "../../game/your_games.js";
import { keysAt } from "../../storage/keys.js";

/** @import { YourGame } from "../../game/your_games.js" */
/** @import { State } from "../../state.js" */
/** @import { Row } from "./rows.js" */

/**
 * @param {State} state
 * @param {YourGame} game
 * @returns {Row}
 */
export function gameRow(state, game) {
  const { words, player, trouble } = state;
  const { entry, saved, news, calls, isListed } = game;
  const { code, strength, phase, turn = 0, began_at, ended_at } = entry;
  const opponent = entry.opponent ?? entry.challenged ?? saved?.challenged;
  const name = strength ? words.say("computer.name") : (opponent ?? "");
  const title = strength ? "games.computer" : opponent ? "games.against" : "games.table";
  const owner =
    !isListed &&
    saved?.player !== player?.id &&
    keysAt(saved?.server).find(({ id }) => id && id === saved?.player);
  const playedAs = owner ? owner.name : saved?.playedAs;
  const hasTwin = state.yourGames.some(
    (other) =>
      other.entry.code !== code &&
      other.news.length > 0 &&
      opponent &&
      other.entry.opponent === opponent &&
      other.entry.strength === strength,
  );
  const result =
    entry.winner === null ? "record.no_winner" : entry.winner === entry.seat ? "record.won" : "record.lost";
  const keys = trouble && phase !== "over" ? ["games.unknown"] : news.length > 0 ? news : [result];
  const details = [
    ...keys.map((key) => words.say(key, { name })),
    entry.invited ? termsInBrief(words, entry) : timeLeftIn(state, game),
    phase === "playing" && turn > 0 ? words.say("games.turn", { turn }) : "",
    playedAs ? words.say("profile.as", { name: playedAs }) : "",
    saved?.gone ? words.say("home.clear") : "",
    news.length === 0 && ended_at ? words.moment(ended_at) : "",
    news.length > 0 && hasTwin && began_at
      ? [words.say("games.table", { code }), words.moment(began_at)]
      : "",
  ];
  const second = isListed && wayOutOf(entry);
  return {
    key: code + (entry.seat ?? saved?.token.slice(0, 4)), // one browser can hold both seats
    title: words.say(title, { name, code, level: words.say(`level.${strength}`) }),
    details: details.flat(),
    sprite: saved?.gone ? "close" : "next",
    isLit: calls.length > 0,
    command: () => openGame(game),
    second: second ? { label: words.say(second), command: () => decline(entry) } : undefined,
  };
}

/**
 * @param {State} state
 * @param {YourGame} game
 */
function timeLeftIn({ words, listedAt }, { entry: { time_left }, isListed }) {
  if (time_left === undefined) return "";
  const seconds = time_left - (isListed ? (performance.now() - listedAt) / 1000 : 0);
  return seconds > 0 ? words.say("days.left", { time: words.roughly(seconds) }) : words.say("days.none_left");
}

/** @param {YourGame["entry"]} entry */
function wayOutOf({ invited, challenged, rematch, seat }) {
  if (!invited && !challenged && rematch === undefined) return null;
  return challenged || rematch === seat ? "rematch.take_back" : "challenge.decline";
}

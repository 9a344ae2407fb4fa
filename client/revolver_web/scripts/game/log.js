/** A game's log: its sentences, and the part of it that the player missed. */
import { heardIn, isChosenBy, seatedAt } from "./game.js";

/** @import { Game, LogEntry } from "./game.js" */
/** @import { Narrator, Sentence } from "./narration.js" */

/**
 * @param {Narrator} narrator
 * @param {Game} game
 * @param {LogEntry} entry
 * @returns {Sentence[]}
 */
export function sentencesOf(narrator, game, entry) {
  if ("event" in entry) return [...narrator.event(entry.event)];
  if ("meeting" in entry) return [...meeting(narrator, game)].map((text) => ({ text, tone: "note" }));
  const { words } = narrator;
  const name = narrator.name(entry.seat);
  if ("said" in entry) return [{ text: words.say("chat.line", { name, text: entry.said }), tone: "chat" }];
  const text = words.has(entry.note)
    ? words.say(entry.note, { name })
    : narrator.about(entry.seat, entry.note);
  return [{ text, tone: "note" }];
}

/**
 * @param {Narrator} narrator
 * @param {Game} game
 * @returns {Generator<string>} Who plays, and any terms that are not the usual ones.
 */
function* meeting(narrator, game) {
  const { words, board } = narrator;
  const { clock, days } = game.view;
  const { changed = [], missing = [] } = game.greeting.differences ?? {};
  const strength = seatedAt(game)?.strength;
  const players = { first: narrator.name(board.near), second: narrator.name(1 - board.near) };
  yield words.say(strength ? "table.computer" : "table.met", {
    ...players,
    level: words.say(`level.${strength}`),
  });
  if (clock) yield words.say("terms.timed", { time: words.duration(clock.seconds) });
  if (days) yield words.say("days.terms", { time: words.count("days", days) });
  if (!board.sides[0]?.couldBe) yield words.say("terms.no_notebook");
  if (changed.length > 0) yield words.say("terms.changed", { rooms: narrator.rooms(changed, "and") });
  const lacking = missing.map((names) => narrator.named(names));
  if (lacking.length > 0) yield words.say("terms.missing", { rooms: words.join(lacking, "and") });
}

/**
 * @param {Game} game
 * @returns {LogEntry[]} What the player has since acted on or answered was seen, on whichever device.
 */
export function missedIn(game) {
  const seat = seatedAt(game)?.seat;
  if (seat === undefined) return [];
  let acted = 0;
  let answered = 0;
  for (const entry of game.log) {
    if ("said" in entry && entry.seat === seat) answered = entry.number;
    if ("event" in entry && isChosenBy(game, entry.event)) acted = entry.seq;
  }
  return heardIn(game).filter((entry) => {
    if ("event" in entry) return entry.seq > Math.max(acted, game.seen.seq);
    return "said" in entry && entry.seq >= acted && entry.number > Math.max(answered, game.seen.said);
  });
}

/**
 * @param {Game} game
 * @returns {Game}
 */
export function caughtUp(game) {
  return { ...game, seen: { seq: game.seq, said: Math.max(game.said, game.seen.said) } };
}

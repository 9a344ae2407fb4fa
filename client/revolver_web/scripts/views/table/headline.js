/** Whose move it is, the turn, the energy, the clock and the tally against this opponent. */
import { noteTime } from "../../commands/playing.js";
import {
  hasDeadline,
  isClockRunning,
  isMyMove,
  isTimed,
  owedIn,
  seatedAt,
  secondsLeft,
} from "../../game/game.js";
import { find, make, mark, setPips, setText } from "../dom.js";

/** @import { Table } from "../../state.js" */

const USUAL_ENERGY = 2;
const FEW_SECONDS = 10;
const MINUTE = 60;
const HOUR = 3600;

const clock = find("#clock");
let nextTick = 0;

/** What each dialog that may stay open says of the game behind it. A press goes back there. */
const reminders = ["#rules", "#cards", "#menu", "#private", "#resigning", "#calling-off", "#question"].map(
  (id) => {
    const dialog = find(id);
    const reminder = make("button", "", "reminder");
    reminder.addEventListener("click", () => {
      for (const each of reminders) each.closest("dialog")?.close();
    });
    return (dialog.querySelector("header") ?? dialog).appendChild(reminder);
  },
);

/** @param {Table} table */
export function drawHeadline(table) {
  const { game, board, words, replay } = table;
  const energy = find("#energy");
  const strength = seatedAt(game)?.strength;
  const owed = owedIn(game);
  const call = owed === "answer" || owed === "retreat" ? "owed" : "move";
  mark(find("#table"), { call: !replay && isMyMove(game) && call });
  setText(find("#headline"), headlineOf(table));
  setText(find("#turn"), words.say(board.turn ? "headline.turn" : "headline.setup", { turn: board.turn }));
  energy.hidden = board.phase !== "playing";
  energy.setAttribute("aria-label", words.say("headline.energy", { energy: board.energy }));
  setPips(energy, Math.max(USUAL_ENERGY, board.energy), board.energy);
  setText(find("#tally"), tallyOf(table));
  setText(find("#level"), strength ? words.say("opening.level", { level: strength }) : "");
  tick(table);
}

/** No table is on show any more. */
export function stopClock() {
  clearTimeout(nextTick);
  drawBehindDialogs("");
}

/** @param {string} text */
function drawBehindDialogs(text) {
  for (const reminder of reminders) setText(reminder, text);
}

/** @param {Table} table */
function tallyOf({ game: { tally }, words, replay }) {
  if (!tally || replay) return "";
  const score = words.say("record.all_time", { won: tally.won, lost: tally.lost });
  return tally.hinted ? `${score} (${words.say("record.hinted")})` : score;
}

/** @param {Table} table */
function headlineOf({ game, board, narrator, words, replay, film, puzzle, connection }) {
  const owed = owedIn(game);
  if (puzzle) return words.say("puzzle.name");
  if (replay && replay === film) return words.say("film.title");
  if (replay)
    return words.say("playback.position", { step: replay.at + 1, steps: replay.record.steps.length });
  if (board.phase === "over") return words.say("headline.over");
  if (connection === "taken_over") return words.say("trouble.elsewhere");
  if (connection !== "open") return words.say("headline.offline");
  if (board.phase === "waiting") return words.say("headline.waiting");
  if (owed) return words.say(`headline.${owed}`);
  if (isMyMove(game)) return words.say("games.your_move");
  if (board.active === null) return words.say("headline.hiding");
  const awaited = game.view.owed?.seat ?? board.active;
  return words.say(game.view.owed ? "headline.waiting_for" : "games.their_move", {
    name: narrator.name(awaited),
  });
}

/** @param {Table} table */
function tick(table) {
  const { game, words, replay, puzzle } = table;
  clearTimeout(nextTick);
  clock.hidden = Boolean(puzzle) || !(isTimed(game) || hasDeadline(game));
  if (!clock.hidden) (isTimed(game) ? drawClock : drawDeadline)(table);
  const isPressing = !clock.hidden || isMyMove(game) || game.view.phase === "over";
  const parts = [headlineOf(table), ...(clock.hidden ? [] : [clock.textContent ?? ""])];
  drawBehindDialogs(isPressing && !replay && !puzzle ? words.join(parts) : "");
}

/** @param {Table} table */
function drawDeadline({ game, words }) {
  const left = secondsLeft(game);
  setText(clock, left ? words.say("days.left", { time: words.roughly(left) }) : words.say("days.none_left"));
  mark(clock, { stopped: left > HOUR, short: left <= HOUR });
  if (left > 0) nextTick = setTimeout(noteTime, (left % MINUTE) * 1000 + 10);
}

/** @param {Table} table */
function drawClock(table) {
  const { game, words, connection } = table;
  const isKnown = connection === "open";
  const runs = isKnown && isClockRunning(game);
  const left = secondsLeft(game);
  const time = words.countdown(Math.ceil(left));
  const stopped = isKnown ? `${time} ${words.say("clock.stopped")}` : words.say("headline.clock_unknown");
  setText(clock, runs ? time : stopped);
  mark(clock, { stopped: !runs, short: runs && left <= FEW_SECONDS });
  if (runs && left > 0) nextTick = setTimeout(() => tick(table), (left % 1) * 1000 + 10);
}

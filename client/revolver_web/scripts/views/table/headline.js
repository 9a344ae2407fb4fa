/** Whose move it is, the turn, the energy, the clock and the lasting score. */
import { isMyMove, owedIn, secondsLeft } from "../../game/game.js";
import { find, mark, setPips, setText } from "../dom.js";

/** @import { Table } from "../../store.js" */

const USUAL_ENERGY = 2;
const FEW_SECONDS = 10;

const clock = find("#clock");
let nextTick = 0;

/** @param {Table} table */
export function drawHeadline(table) {
  const { game, board, words, replay } = table;
  const energy = find("#energy");
  const owed = owedIn(game);
  const call = owed === "answer" || owed === "retreat" ? "owed" : "move";
  mark(find("#table"), { call: !replay && isMyMove(game) && call });
  setText(find("#headline"), headlineOf(table));
  setText(find("#turn"), words.say(board.turn ? "headline.turn" : "headline.setup", { turn: board.turn }));
  energy.hidden = board.phase !== "playing";
  energy.setAttribute("aria-label", words.say("headline.energy", { energy: board.energy }));
  setPips(energy, Math.max(USUAL_ENERGY, board.energy), board.energy);
  setText(find("#lasting"), lastingScoreOf(table));
  tick(table);
}

/** @param {Table} table */
function lastingScoreOf({ game: { lasting }, words }) {
  if (!lasting || lasting.won + lasting.lost === 0) return "";
  const score = words.say("record.lasting", { won: lasting.won, lost: lasting.lost });
  return lasting.hinted ? `${score} (${words.say("record.hinted")})` : score;
}

/** @param {Table} table */
function headlineOf({ game, board, narrator, words, replay, connection }) {
  const owed = owedIn(game);
  if (replay) return words.say("replay.position", { step: replay.at + 1, steps: replay.record.steps.length });
  if (board.phase === "over") return words.say("headline.over");
  if (connection === "taken_over") return words.say("trouble.elsewhere");
  if (connection !== "open") return words.say("headline.offline");
  if (board.phase === "waiting") return words.say("headline.waiting");
  if (owed) return words.say(`headline.${owed}`);
  if (isMyMove(game)) return words.say("headline.your_move");
  if (board.active === null) return words.say("headline.hiding");
  const awaited = game.view.owed?.seat ?? board.active;
  return words.say(game.view.owed ? "headline.waiting_for" : "headline.their_move", {
    name: narrator.name(awaited),
  });
}

/** @param {Table} table */
function tick(table) {
  const { game, words } = table;
  const { phase } = game.view;
  clearTimeout(nextTick);
  clock.hidden = !game.view.clock || (phase !== "setup" && phase !== "playing");
  if (!game.view.clock || clock.hidden) return;
  const { stopped } = game.view.clock;
  const left = secondsLeft(game);
  const seconds = Math.ceil(left);
  const time = words.digits(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  setText(clock, stopped ? `${time} ${words.say("clock.stopped")}` : time);
  mark(clock, { stopped, short: !stopped && seconds <= FEW_SECONDS });
  if (left > 0 && !stopped) nextTick = setTimeout(() => tick(table), (left % 1) * 1000 + 10);
}

/** What the player is asked now, and what a chosen action would cost and give away. */
import { cancel, claimWin, confirm } from "../../commands/playing.js";
import { ownSide } from "../../game/board.js";
import {
  allows,
  canCallOff,
  canClaimWin,
  hasDeadline,
  isMyMove,
  isTimed,
  owedIn,
  seatedAt,
  secondsLeft,
} from "../../game/game.js";
import { find, mark, onPress, setText } from "../dom.js";
import { takeInvitation } from "../home.js";
import { outageIn } from "../page.js";
import { costInWords, nameOf } from "./actions.js";
import { headingOf } from "./puzzle.js";
import { house, touchedIn } from "./scene.js";

/** @import { ActionJson } from "../../protocol.js" */
/** @import { State, Table } from "../../state.js" */

/** @typedef {{title?: string, text: string, effect?: string | null, tone?: "warning" | "advice"}} Prompt */

const confirmButton = find("#confirm");
const cancelButton = find("#cancel");
const sitDown = find("#sit-down");

/** @type {Element | null} Where the focus was when the choice was made, or the room touched. */
let chosenFrom = null;

onPress("#confirm", confirm);
onPress("#cancel", cancel);
onPress("#claim", claimWin);

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawPrompt(table, before) {
  const { game, choice, examined, connection } = table;
  const { title = "", text, effect, tone } = promptOf(table);
  const isComplete = choice !== null && allows(game, choice);
  const hadFocus = document.activeElement === confirmButton || document.activeElement === cancelButton;
  setText(find("#prompt-title"), title);
  setText(find("#prompt-text"), text);
  setText(find("#prompt-effect"), effect ?? "");
  mark(find("#prompt"), {
    tone,
    sending: game.sent !== null,
    examined,
    touched: Boolean(examined ?? effect),
  });
  confirmButton.hidden = !isComplete;
  cancelButton.hidden = !choice && !examined;
  const isStoodUp = game.away.length > 0 && !isMyMove(game) && connection === "open";
  find("#claim").hidden = !canClaimWin(game) || examined !== null;
  find("#stood-up").hidden = !isStoodUp || !canCallOff(game) || choice !== null || canClaimWin(game);
  sitDown.hidden = game.view.phase !== "waiting" || examined !== null;
  sitDown.onclick = () => takeInvitation(game.greeting.code);
  if (examined && examined !== before.examined) chosenFrom = document.activeElement;
  if (choice && choice !== before.choice) {
    chosenFrom = document.activeElement;
    const next = isComplete ? confirmButton : [...house.rooms.values()].find((room) => room.dataset.offered);
    next?.focus({ preventScroll: true });
  }
  if (choice || examined || !hadFocus) return;
  // Safari leaves the focus in the field for chat when a button is pressed, and the next keys are not for that.
  const origin =
    chosenFrom instanceof HTMLElement && !chosenFrom.matches("input") ? chosenFrom : find("#headline");
  origin.focus({ preventScroll: true });
}

/**
 * @param {Table} table
 * @returns {Prompt}
 */
function promptOf(table) {
  const { game, narrator, words, choice, notice, puzzle, examined, connection } = table;
  const card = narrator.card(touchedIn(table));
  const [doors = "", sights = "", effect = ""] = card ? narrator.lines(card) : [];
  const topic = "legal" in game.view && isMyMove(game) && game.view.instruction?.topic;
  const instruction = topic ? words.say(`lesson.${topic}`) : "";
  if (examined && !notice) {
    const lines = instruction ? [effect, instruction] : [doors, sights, effect];
    return { title: narrator.room(examined), text: lines.join("\n") };
  }
  if (connection !== "open") return { text: outageIn(table), tone: "warning" };
  if (notice && instruction) return { title: notice, text: instruction, tone: "advice" };
  if (notice) return { text: notice, tone: "warning" };
  if (choice)
    return {
      title: titleOf(table, choice),
      text: termsOf(table, choice),
      effect: card?.effect && effect,
    };
  if (game.sent) return { title: titleOf(table, game.sent), text: "" };
  if (puzzle) return { title: headingOf(table, puzzle), text: questionOf(table), tone: "advice" };
  if (game.hint) return { text: narrator.hint(game.hint), tone: "advice" };
  if (instruction) return { text: instruction, tone: "advice" };
  return strikeWarning(table) ?? lateWarning(table) ?? { text: situationOf(table) };
}

/**
 * @param {Table} table
 * @param {ActionJson} choice
 */
function titleOf(table, { kind, room }) {
  const name = room ? `${nameOf(table, kind)}: ${table.narrator.room(room)}` : nameOf(table, kind);
  return owedIn(table.game) || kind === "end_turn"
    ? name
    : table.words.join([name, costInWords(table, kind)]);
}

/**
 * @param {Table} table
 * @param {ActionJson} choice
 */
function termsOf({ game, board, narrator, words }, choice) {
  const { kind } = choice;
  const effect = kind === "effect" && narrator.effectIn(ownSide(board)?.room);
  if (!allows(game, choice)) return words.say(`choose.${kind}`);
  if (kind === "end_turn" && board.energy) return words.say("gives_away.unspent", { energy: board.energy });
  return words.say(`gives_away.${kind}`, { does: effect ? narrator.does(effect) : "" });
}

/**
 * @param {Table} table
 * @returns {Prompt | undefined}
 */
function strikeWarning({ game, board, words }) {
  const strikes = board.viewer !== null && game.view.clock?.strikes[board.viewer];
  if (!strikes || !isMyMove(game) || owedIn(game)) return undefined;
  return { text: words.say("status.strikes", { strikes }), tone: "warning" };
}

/**
 * @param {Table} table
 * @returns {Prompt | undefined}
 */
function lateWarning({ game, board, narrator, words }) {
  const name = narrator.name(1 - board.near);
  if (canClaimWin(game)) return { text: words.say("days.can_claim", { name }), tone: "advice" };
  if (!hasDeadline(game) || secondsLeft(game) > 0 || !isMyMove(game)) return undefined;
  return { text: words.say("days.late.you", { other: name }), tone: "warning" };
}

/** @param {Table} table What a puzzle asks. */
function questionOf({ game, words }) {
  const owed = owedIn(game);
  return `${words.say("puzzle.ask")} ${owed ? words.say(`prompt.${owed}`) : ""}`;
}

/** @param {Table} table What the computer remembers of the player, at a level where it does. */
function memoryOf({ game, words }) {
  const { remembers, studied = 0 } = seatedAt(game) ?? {};
  const games = ["none", "one"][studied] ?? "many";
  return remembers ? words.say(`tells.remembers.${games}`, { games: studied }) : "";
}

/** @param {Table} table */
function situationOf(table) {
  const { game, board, narrator, words } = table;
  const owed = owedIn(game);
  const { owed: othersOwe } = game.view;
  const isLimited = isTimed(game) || hasDeadline(game);
  if (board.phase === "waiting") return words.say("situation.free_seat", { name: narrator.name(0) });
  if (board.viewer === null) return words.say("situation.watching");
  if (owed === "start") return `${words.say("prompt.start")} ${memoryOf(table)}`.trim();
  if (owed) return words.say(`prompt.${owed}`);
  if (isMyMove(game) && board.energy) return words.say("situation.choose");
  if (isMyMove(game)) return words.say(isLimited ? "situation.spent_timed" : "situation.spent");
  const name = narrator.name(1 - board.viewer);
  if (game.away.length > 0 && board.phase === "setup")
    return words.say(isLimited ? "away.timed.their_start" : "away.their_start", { name });
  if (game.away.length > 0)
    return words.say(isLimited ? "away.timed.their_move" : "away.their_move", { name });
  if (othersOwe) return words.say(`situation.owes_${othersOwe.kind}`, { name });
  return board.phase === "setup" ? words.say("situation.hidden") : narrator.couldBe(board.viewer);
}

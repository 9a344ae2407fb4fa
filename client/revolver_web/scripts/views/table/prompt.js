/** What the player is asked now, and what a chosen action would cost and give away. */
import { cancel, confirm } from "../../commands/playing.js";
import { ownSide } from "../../game/board.js";
import { allows, eventsOf, isMyMove, owedIn } from "../../game/game.js";
import { find, mark, onPress, setText } from "../dom.js";
import { troubleIn } from "../page.js";
import { costInWords, nameOf } from "./actions.js";
import { house } from "./scene.js";

/** @import { ActionJson } from "../../protocol.js" */
/** @import { State, Table } from "../../store.js" */

/** @typedef {{title?: string, text: string, tone?: "warning" | "advice"}} Prompt */

const confirmButton = find("#confirm");
const cancelButton = find("#cancel");

/** @type {Element | null} Where the focus was when the choice was made. */
let chosenFrom = null;

onPress("#confirm", confirm);
onPress("#cancel", cancel);

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawPrompt(table, before) {
  const { game, choice } = table;
  const { title = "", text, tone } = promptOf(table);
  const isComplete = choice !== null && allows(game, choice);
  const hadFocus = document.activeElement === confirmButton || document.activeElement === cancelButton;
  setText(find("#prompt-title"), title);
  setText(find("#prompt-text"), text);
  mark(find("#prompt"), { tone, sending: game.sent !== null });
  confirmButton.hidden = !isComplete;
  cancelButton.hidden = !choice;
  if (choice && choice !== before.choice) {
    chosenFrom = document.activeElement;
    const next = isComplete ? confirmButton : [...house.rooms.values()].find((room) => room.dataset.offered);
    next?.focus({ preventScroll: true });
  }
  if (!choice && hadFocus && chosenFrom instanceof HTMLElement) chosenFrom.focus({ preventScroll: true });
}

/**
 * @param {Table} table
 * @returns {Prompt}
 */
function promptOf(table) {
  const { game, narrator, words, choice, notice, connection } = table;
  const instruction = "legal" in game.view && game.view.instruction;
  if (connection !== "open")
    return { text: troubleIn(table) || words.say("connection.lost"), tone: "warning" };
  if (notice) return { text: notice, tone: "warning" };
  if (choice) return { title: titleOf(table, choice), text: termsOf(table, choice) };
  if (game.hint) return { text: narrator.hint(game.hint), tone: "advice" };
  if (instruction && isMyMove(game))
    return { text: words.say(`lesson.${instruction.topic}`), tone: "advice" };
  return strikeWarning(table) ?? { text: situationOf(table) };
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
  const ranOut = eventsOf(game).findLast(({ seat }) => seat === board.viewer)?.by_clock;
  if (!strikes || !ranOut || owedIn(game)) return undefined;
  return { text: words.say("status.strikes", { strikes }), tone: "warning" };
}

/** @param {Table} table */
function situationOf({ game, board, narrator, words }) {
  const owed = owedIn(game);
  const { owed: othersOwe } = game.view;
  if (board.viewer === null) return words.say("prompt.watching");
  if (owed) return words.say(`prompt.${owed}`);
  if (isMyMove(game)) return words.say(board.energy ? "prompt.choose" : "prompt.spent");
  const name = narrator.name(1 - board.viewer);
  if (game.away.length > 0) {
    const move = board.phase === "setup" ? "their_start" : "their_move";
    return words.say(game.view.clock ? `away.timed.${move}` : `away.${move}`, { name });
  }
  if (othersOwe) return words.say(`prompt.owes_${othersOwe.kind}`, { name });
  return board.phase === "setup" ? words.say("prompt.hidden") : narrator.couldBe(board.viewer);
}

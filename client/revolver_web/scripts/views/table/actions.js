/** The action buttons, and the answer ahead that takes their place while the player waits. */
import { answerAhead, askForHint, chooseAction, isFirstHint } from "../../commands/playing.js";
import { ownSide } from "../../game/board.js";
import { costOf, isMyMove, legalIn, offersAnswerAhead, seatedAt, suggestedIn } from "../../game/game.js";
import { clone, find, findAs, make, mark, onPress, setPips, setSprite, setText } from "../dom.js";

/** @import { ActionJson } from "../../protocol.js" */
/** @import { Table } from "../../state.js" */

/** @type {[ActionJson["kind"], string][]} Each with its key. */
const KINDS = [
  ["move", "M"],
  ["shoot", "S"],
  ["listen", "L"],
  ["set_trap", "T"],
  ["detonate", "D"],
  ["effect", "E"],
  ["end_turn", "N"],
];

const actionButtons = new Map(KINDS.map(([kind, key]) => [kind, actionButton(kind, key)]));
const panel = find("#ahead");
const rooms = find("#ahead-rooms");
const takeBack = find("#take-back-answer");

find("#actions").prepend(...actionButtons.values());
onPress("#hint", () => (isFirstHint() ? findAs("#hinting", HTMLDialogElement).showModal() : askForHint()));
onPress("#take-back-answer", () => {
  answerAhead(null);
  find("button", rooms).focus();
});

/** @param {Table} table A button that cannot be used can still be pressed, and then says why. */
export function drawActions(table) {
  const { game, board, narrator, choice } = table;
  const room = ownSide(board)?.room;
  const open = legalIn(game).map(({ kind }) => kind);
  const isSpent = open.includes("end_turn") && board.energy === 0;
  const suggested = suggestedIn(game)?.kind ?? (isSpent && "end_turn");
  for (const [kind, button] of actionButtons) {
    button.setAttribute("aria-disabled", String(!open.includes(kind)));
    button.setAttribute("aria-pressed", String(choice?.kind === kind));
    mark(button, { suggested: !choice && !game.sent && kind === suggested });
    setSprite(button, (kind === "effect" && narrator.effectIn(room)) || kind);
    setText(find(".name", button), nameOf(table, kind));
    setText(find(".cost", button), costInWords(table, kind));
    setPips(find(".pips", button), costOf(game, kind));
  }
  setText(find("#own-card b"), room ? narrator.room(room) : "?");
  find("#hint").hidden =
    !seatedAt(game)?.strength || board.phase === "over" || table.replay !== null || Boolean(table.puzzle);
  find("#hint").setAttribute("aria-disabled", String(!isMyMove(game)));
}

/**
 * @param {Table} table
 * @param {ActionJson["kind"]} kind
 */
export function nameOf({ board, narrator, words }, kind) {
  const effect = kind === "effect" && narrator.effectIn(ownSide(board)?.room);
  return words.say(effect ? `effect.${effect}.name` : `action.${kind}`);
}

/**
 * @param {Table} table
 * @param {ActionJson["kind"]} kind
 */
export function costInWords({ game, words }, kind) {
  const cost = costOf(game, kind);
  return words.say(cost ? "action.cost" : "action.free", { cost });
}

/**
 * @param {ActionJson["kind"]} kind
 * @param {string} key
 */
function actionButton(kind, key) {
  const button = clone("action");
  find("kbd", button).textContent = key;
  button.setAttribute("aria-keyshortcuts", key);
  button.setAttribute("value", kind);
  button.setAttribute("aria-describedby", `cost-of-${kind}`);
  find(".cost", button).id = `cost-of-${kind}`;
  button.addEventListener("click", ({ detail }) => {
    const isLeftOver = detail > 1 && button.matches("[aria-disabled=true]"); // of a double tap on what was here
    if (!isLeftOver) chooseAction(kind);
  });
  return button;
}

/** @param {Table} table The room to name if the opponent listens. */
export function drawAhead({ game, board, narrator, words }) {
  const { answerAhead: chosen } = game;
  const wasHidden = panel.hidden;
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !offersAnswerAhead(game);
  if (panel.hidden) return hadFocus ? find("#headline").focus() : undefined;
  const neighbours = narrator.card(ownSide(board)?.room)?.move ?? [];
  const facts = { name: narrator.name(1 - board.near), room: narrator.room(chosen) };
  const buttons = () => [...rooms.querySelectorAll("button")];
  if (String(buttons().map(({ value }) => value)) !== String(neighbours))
    rooms.replaceChildren(...neighbours.map(roomButton));
  for (const button of buttons()) {
    setText(button, narrator.room(button.value));
    button.setAttribute("aria-pressed", String(button.value === chosen));
  }
  setText(find("p", panel), words.say(chosen ? "ahead.chosen" : "ahead.offer", facts));
  takeBack.hidden = !chosen;
  if (wasHidden && document.activeElement?.closest("#actions, #prompt")) find("p", panel).focus();
}

/** @param {string} room */
function roomButton(room) {
  const button = make("button");
  button.setAttribute("value", room);
  button.addEventListener("click", () => answerAhead(room));
  return button;
}

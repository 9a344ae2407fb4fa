/** The action buttons. One that cannot be used can still be pressed, and then says why. */
import { askForHint, chooseAction, isFirstHint } from "../../commands/playing.js";
import { ownSide } from "../../game/board.js";
import { costOf, isMyMove, legalIn, seatedAt, suggestedIn } from "../../game/game.js";
import { clone, find, findAs, mark, onPress, setPips, setSprite, setText } from "../dom.js";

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

const buttons = new Map(KINDS.map(([kind, key]) => [kind, actionButton(kind, key)]));

find("#actions").prepend(...buttons.values());
onPress("#hint", () => (isFirstHint() ? findAs("#hinting", HTMLDialogElement).showModal() : askForHint()));

/** @param {Table} table */
export function drawActions(table) {
  const { game, board, narrator, choice } = table;
  const room = ownSide(board)?.room;
  const open = legalIn(game).map(({ kind }) => kind);
  const isSpent = open.includes("end_turn") && board.energy === 0;
  const suggested = suggestedIn(game)?.kind ?? (isSpent && "end_turn");
  for (const [kind, button] of buttons) {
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

/** The player's top card and the notebook, which gives way to both paths once the game is over. */
import { colourOf } from "../../game/board.js";
import { pathInWords } from "../../game/replay.js";
import { find, make, setText } from "../dom.js";
import { cardOf } from "../rules.js";

/** @import { State, Table } from "../../state.js" */

const topCard = find("#top-card");
const far = make("li");
const near = make("li");
find("#notebook").append(far, near);

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawDeck({ game, board, narrator, words }, before) {
  const card = narrator.card(board.sides[board.near]?.room);
  const record = board.phase === "over" && game.record;
  if (topCard.dataset.room !== (card?.id ?? "") || words !== before.words || !before.game) {
    topCard.dataset.room = card?.id ?? "";
    topCard.replaceChildren(...(card ? [cardOf(narrator, card)] : []));
  }
  setText(find("#notebook-title"), words.say(record ? "deck.paths" : "deck.notebook"));
  for (const seat of [0, 1]) {
    const line = seat === board.near ? near : far;
    line.className = colourOf(board, seat);
    line.hidden = !board.sides[seat];
    setText(line, record ? pathInWords(narrator, record, seat) : narrator.notebook(seat));
  }
}

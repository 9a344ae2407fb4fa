/** Each player's name, hits, traps, charge, exposure and strikes; the notebook on each; and the top card. */
import { characterOf, colourOf } from "../../game/board.js";
import { isTimed } from "../../game/game.js";
import { pathInWords } from "../../game/replay.js";
import { clone, find, findAs, mark, setSprite, setText } from "../dom.js";
import { cardOf } from "../rules.js";

/** @import { State, Table } from "../../state.js" */

const HITS_TO_WIN = 2;

const topCard = find("#top-card");
for (const colour of ["yours", "theirs"]) find("#players").appendChild(clone("player")).classList.add(colour);

/** @param {Table} table */
export function drawPlayers(table) {
  for (const seat of [0, 1]) drawPlayer(table, seat);
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function drawPlayer({ game, board, narrator, words, replay }, seat) {
  const plate = find(`#players .${colourOf(board, seat)}`);
  const side = board.sides[seat];
  plate.hidden = !side;
  if (!side) return;
  const { name, hitsTaken, trapCount, hasCharge, couldBe } = side;
  const { score } = game.view;
  const strikes = (isTimed(game) && game.view.clock?.strikes[seat]) || 0;
  const isUnderWay = board.phase === "playing";
  const told = [
    narrator.about(seat, "status.side", { hits: hitsTaken, most: HITS_TO_WIN, traps: trapCount }),
    hasCharge ? words.say("status.has_charge", { name }) : "",
    isUnderWay && couldBe ? narrator.notebook(seat) : "",
  ];
  mark(plate, { active: isUnderWay && board.active === seat, away: !replay && game.away.includes(seat) });
  setSprite(plate, characterOf(board, seat));
  setText(find(".name", plate), name);
  setText(
    find(".wins", plate),
    score.some(Boolean) ? words.say("players.wins", { wins: score[seat] ?? 0 }) : "",
  );
  setText(find(".strikes", plate), strikes ? words.say("players.strikes", { strikes }) : "");
  find(".tokens", plate).setAttribute("aria-label", told.join(" ").trim());
  showFirst(find(".lives", plate), HITS_TO_WIN - hitsTaken);
  showFirst(find(".traps", plate), trapCount);
  mark(findAs(".charge", SVGSVGElement, plate), { on: hasCharge });
  const rooms = replay || board.phase === "over" ? 0 : (couldBe?.length ?? 0);
  const exposure = words.say(rooms === 1 ? "players.found" : "players.hidden", { rooms });
  mark(find(".exposure", plate), { found: rooms === 1 });
  setText(find(".exposure", plate), rooms ? exposure : "");
}

/**
 * @param {HTMLElement} tokens
 * @param {number} count
 */
function showFirst(tokens, count) {
  for (const [place, token] of [...tokens.children].entries()) mark(token, { on: place < count });
}

/**
 * The notebook gives way to both paths once the game is over.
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
    const line = find(`#notebook .${colourOf(board, seat)}`);
    line.hidden = !board.sides[seat];
    setText(line, record ? pathInWords(narrator, record, seat) : narrator.notebook(seat));
  }
}

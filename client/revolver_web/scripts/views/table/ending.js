/** The result, and what to do next. */
import { declineRematch, offerRematch } from "../../commands/playing.js";
import { eventsOf, notesOn, seatedAt } from "../../game/game.js";
import { suggestedStrength } from "../../game/results.js";
import { tellsInWords } from "../../game/review.js";
import { find, findAs, make, mark, onPress, setText } from "../dom.js";
import { stepAfterLesson } from "../lessons.js";
import { outageIn } from "../page.js";

/** @import { State, Table } from "../../state.js" */

/** @typedef {{why: string, label: string, command: () => void}} NextStep */

const nextStep = find("#next-step");
const rematch = findAs("#rematch", HTMLButtonElement);
const decline = find("#decline");

onPress("#rematch", offerRematch);
onPress("#decline", declineRematch);
onPress("#rematch, #decline", () => find("#verdict").focus()); // neither can be pressed twice

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawEnding(table, before) {
  const { game, board, narrator, words, replay, connection } = table;
  const isOver = game.view.phase === "over";
  // The ending's buttons and the game's take each other's place, so the focus must move.
  const hasChanged = isOver !== (before.game?.view.phase === "over");
  const movesFocus = hasChanged && !document.activeElement?.matches("input");
  if (movesFocus && !isOver) find("#headline").focus();
  if (replay || !isOver) return;
  const seated = seatedAt(game);
  const own = board.winner === board.viewer ? "won" : "lost";
  const verdict = seated && board.winner !== null ? own : "over";
  const step = nextStepOf(table);
  const hasOffered = game.rematchOffers.some(({ seat }) => seat === seated?.seat);
  mark(find("#ending"), { verdict });
  setText(find("#verdict"), words.say(`verdict.${verdict}`));
  setText(
    find("#outcome"),
    [causeOf(table), narrator.outcome(), newsOf(table) || step?.why].join(" ").trim(),
  );
  rematch.hidden = !seated || Boolean(seated.lesson);
  rematch.disabled = connection !== "open" || hasOffered;
  rematch.classList.toggle("primary", !step);
  decline.hidden = !seated || Boolean(seated.strength) || game.rematchOffers.length !== 1;
  setText(decline, words.say(hasOffered ? "rematch.take_back" : "rematch.decline"));
  drawTells(table);
  nextStep.hidden = !step;
  nextStep.onclick = step?.command ?? null;
  setText(nextStep, step?.label ?? "");
  if (movesFocus) find("#verdict").focus();
}

/** @param {Table} table */
function drawTells({ game: { tells }, words }) {
  const habits = tells ? tellsInWords(words, tells) : [];
  const list = find("#tells ul");
  find("#tells").hidden = habits.length === 0;
  setText(find("#tells small"), words.say("tells.about", { games: tells?.games ?? 0 }));
  if (list.textContent !== habits.join("")) list.replaceChildren(...habits.map((text) => make("li", text)));
}

/** @param {Table} table What the outcome leaves unsaid. */
function causeOf({ game, board, narrator }) {
  const last = eventsOf(game).at(-1);
  const hit = eventsOf(game).findLast((event) => event.hit);
  if (board.ending === "hits" && hit) return narrator.hit(hit);
  if (board.ending === "resigned") return narrator.about(1 - (board.winner ?? 0), "event.resign");
  return last?.called_off && last.seat !== board.viewer ? narrator.story([last]) : "";
}

/**
 * @param {Table} table
 * @returns {NextStep | undefined} After a lesson, or a run of wins or losses against the computer.
 */
function nextStepOf(table) {
  const { game, board, words } = table;
  const lesson = seatedAt(game)?.lesson;
  if (lesson) return stepAfterLesson(table, lesson);
  const level =
    game.tally && board.winner !== null && suggestedStrength(game.tally, board.winner === board.viewer);
  if (!level) return undefined;
  const why = words.say(board.winner === board.viewer ? "level.up" : "level.down", { level });
  return { why, label: words.say("verdict.level", { level }), command: () => offerRematch(level) };
}

/** @param {Table} table What has happened since the end. */
function newsOf(table) {
  const { game, board, narrator, words, notice, connection } = table;
  const offerer = game.rematchOffers[0]?.seat;
  const [gone] = game.away;
  const last = notesOn(game, "rematch").at(-1);
  if (notice) return notice;
  if (connection !== "open") return outageIn(table);
  if (offerer === board.viewer && gone !== undefined)
    return words.say("away.offer_waits", { name: narrator.name(gone) });
  if (offerer === board.viewer) return words.say("rematch.offered");
  if (offerer !== undefined) return words.say("rematch.asked", { name: narrator.name(offerer) });
  if (last && !words.has(last.note)) return narrator.about(last.seat, last.note); // who ended the offer
  return gone === undefined ? "" : words.say("presence.left", { name: narrator.name(gone) });
}

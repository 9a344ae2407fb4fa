/** The result, and what to do next. */
import { offerRematch } from "../../commands/playing.js";
import { openTable } from "../../commands/tables.js";
import { eventsOf, seatedAt } from "../../game/game.js";
import { suggestedStrength } from "../../kept/streak.js";
import { find, findAs, mark, onPress, setText } from "../dom.js";

/** @import { State, Table } from "../../store.js" */

/** @typedef {{why: string, label: string, command: () => void}} NextStep */

const nextStep = find("#next-step");
const rematch = findAs("#rematch", HTMLButtonElement);

onPress("#rematch", offerRematch);

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawEnding(table, before) {
  const { game, board, narrator, words, replay, connection } = table;
  if (replay || board.phase !== "over") return;
  const seated = seatedAt(game);
  const own = board.winner === board.viewer ? "won" : "lost";
  const verdict = seated && board.winner !== null ? own : "over";
  const step = nextStepOf(table);
  mark(find("#ending"), { verdict });
  setText(find("#verdict"), words.say(`ending.${verdict}`));
  setText(
    find("#outcome"),
    [causeOf(table), narrator.outcome(), newsOf(table) || step?.why].join(" ").trim(),
  );
  rematch.hidden = !seated || Boolean(seated.lesson);
  rematch.disabled = connection !== "open" || game.rematchOffers.some(({ seat }) => seat === seated?.seat);
  rematch.classList.toggle("primary", !step);
  nextStep.hidden = !step;
  nextStep.onclick = step?.command ?? null;
  setText(nextStep, step?.label ?? "");
  if (before.game?.view.phase !== "over" && !document.activeElement?.matches("input"))
    find("#verdict").focus();
}

/** @param {Table} table What the outcome leaves unsaid. */
function causeOf({ game, board, narrator }) {
  const last = eventsOf(game).at(-1);
  if (board.ending === "resigned") return narrator.about(1 - (board.winner ?? 0), "event.resign");
  return last?.called_off && last.seat !== board.viewer ? narrator.story([last]) : "";
}

/**
 * @param {Table} table
 * @returns {NextStep | undefined} After a lesson, or a run of wins or losses against the computer.
 */
function nextStepOf({ game, board, words }) {
  const lesson = seatedAt(game)?.lesson;
  const level = suggestedStrength(game.greeting.code);
  if (lesson && board.ending === "hits") {
    const next = words.has(`lesson.done.${lesson + 1}`) ? { lesson: lesson + 1 } : { strength: 1 };
    const why = words.say(`lesson.done.${lesson}`);
    return { why, label: words.say(`lesson.next.${lesson}`), command: () => openTable(next) };
  }
  if (level === null) return undefined;
  const why = words.say(board.winner === board.viewer ? "level.up" : "level.down", { level });
  return { why, label: words.say("ending.level", { level }), command: () => offerRematch(level) };
}

/** @param {Table} table What has happened since the end. */
function newsOf({ game, board, narrator, words, notice, connection }) {
  const offerer = game.rematchOffers[0]?.seat;
  const [gone] = game.away;
  if (notice) return notice;
  if (connection !== "open") return words.say("table.closed");
  if (offerer === board.viewer && gone !== undefined)
    return words.say("away.offer_waits", { name: narrator.name(gone) });
  if (offerer === board.viewer) return words.say("rematch.offered");
  if (offerer !== undefined) return words.say("rematch.asked", { name: narrator.name(offerer) });
  return gone === undefined ? "" : words.say("presence.left", { name: narrator.name(gone) });
}

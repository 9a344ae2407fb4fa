/** What happened since the player left. It stays, and takes in what follows, until they act or close it. */
import { catchUp } from "../../commands/playing.js";
import { missedIn } from "../../game/missed.js";
import { find, mark, onPress } from "../dom.js";
import { spansOf } from "./journal.js";

/** @import { State, Table } from "../../state.js" */

const panel = find("#missed");
const story = find("p", panel);

onPress("#missed button", () => {
  catchUp();
  find("#headline").focus();
});

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawMissed(table, before) {
  const { game, words } = table;
  if (game === before.game && words === before.words) return;
  const spans = spansOf(table, missedIn(game));
  panel.hidden = spans.length === 0;
  mark(find("#table"), { missed: !panel.hidden });
  if (story.textContent === spans.map((span) => span.textContent).join("")) return;
  story.replaceChildren(...spans);
  requestAnimationFrame(() => story.scrollTo(0, story.scrollHeight));
}

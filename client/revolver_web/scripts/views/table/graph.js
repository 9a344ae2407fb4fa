/** Each player's chance of winning, through a finished game. */
import { goTo } from "../../commands/replaying.js";
import { colourOf } from "../../game/board.js";
import { find, findAs, setText } from "../dom.js";

/** @import { Replay } from "../../game/replay.js" */
/** @import { Table } from "../../store.js" */

const graph = findAs("#graph svg", SVGSVGElement);

graph.addEventListener("click", ({ clientX }) => {
  const { left, width } = graph.getBoundingClientRect();
  goTo(Math.round(((clientX - left) / width) * graph.viewBox.baseVal.width));
});

/**
 * @param {Table} table
 * @param {Replay} replay
 */
export function drawGraph({ board, narrator, words }, { record, at }) {
  const standings = record.analysis?.chances ?? [];
  const now = standings.findLast(({ step }) => step <= at) ?? standings[0];
  const hits = record.steps.flatMap(({ events }, step) =>
    events.some(({ hit }) => hit) ? [`M${step} 0V100`] : [],
  );
  find("#graph").hidden = standings.length < 2;
  graph.setAttribute("viewBox", `0 0 ${Math.max(1, record.steps.length - 1)} 100`);
  trace("even", `M0 50H${record.steps.length - 1}`);
  trace("hits", hits.join(""));
  trace("cursor", `M${at} 0V100`);
  for (const seat of [0, 1]) {
    const colour = colourOf(board, seat);
    const points = standings.map(({ step, chances }) => `${step} ${100 - (chances[seat] ?? 0)}`);
    const facts = { name: narrator.name(seat), chance: now?.chances[seat] ?? 0 };
    trace(colour, points.length > 0 ? `M${points.join("L")}` : "");
    setText(find(`#graph figcaption .${colour}`), words.say("replay.chance", facts));
  }
}

/**
 * @param {string} line
 * @param {string} path
 */
function trace(line, path) {
  findAs(`.${line}`, SVGPathElement, graph).setAttribute("d", path);
}

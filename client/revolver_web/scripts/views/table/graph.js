/** Each player's chance of winning, through a finished game. */
import { goTo } from "../../commands/replaying.js";
import { colourOf } from "../../game/board.js";
import { chancesOf } from "../../game/review.js";
import { find, findAs, setText } from "../dom.js";

/** @import { Replay } from "../../game/replay.js" */
/** @import { Table } from "../../state.js" */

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
  const hits = record.steps.flatMap(({ events }, step) =>
    events.some(({ hit }) => hit) ? [`M${step} 0V100`] : [],
  );
  find("#graph").hidden = (record.analysis?.chances.length ?? 0) < 2;
  graph.setAttribute("viewBox", `0 0 ${Math.max(1, record.steps.length - 1)} 100`);
  trace("even", `M0 50H${record.steps.length - 1}`);
  trace("hits", hits.join(""));
  trace("cursor", `M${at} 0V100`);
  for (const seat of [0, 1]) {
    const colour = colourOf(board, seat);
    const chances = chancesOf(record, seat);
    const [, now = 0] = chances.findLast(([step]) => step <= at) ?? chances[0] ?? [];
    const points = chances.map(([step, chance]) => `${step} ${100 - chance}`);
    const facts = { name: narrator.name(seat), chance: now };
    trace(colour, points.length > 0 ? `M${points.join("L")}` : "");
    setText(find(`#graph figcaption .${colour}`), words.say("playback.chance", facts));
  }
}

/**
 * @param {string} line
 * @param {string} path
 */
function trace(line, path) {
  findAs(`.${line}`, SVGPathElement, graph).setAttribute("d", path);
}

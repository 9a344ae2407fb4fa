/** The lessons: the way to them from the first screen, and where each leads. */
import { openTable, takeLesson } from "../commands/tables.js";
import { hasPlayed, lessonsBegun } from "../storage/seats.js";
import { find, onPress, setText } from "./dom.js";
import { takeInvitation } from "./home.js";

/** @import { State, Table } from "../state.js" */

const lessons = find("#lessons");

onPress("#learn", () => takeLesson(1));
onPress("#learn-more", () => takeLesson(2));

/** @param {State} state A newcomer meets the lessons first, unless they are invited. Others find them further down. */
export function drawLessons({ game, words, server, invitedTo, yourGames }) {
  if (game) return;
  const begun = lessonsBegun();
  const unfinished = [1, 2].find((lesson) => {
    const progress = begun[lesson];
    return progress !== "over" && progress && progress.server === server?.id;
  });
  const isNewcomer = begun[1] !== "over" && !hasPlayed() && yourGames.length === 0;
  const leads = isNewcomer && !invitedTo;
  const above = find(invitedTo ? "#entrance" : isNewcomer ? "#home header" : "#lobby");
  if (above.nextElementSibling !== lessons) above.after(lessons);
  lessons.classList.toggle("paper", leads);
  find("#learn").classList.toggle("primary", leads);
  find("#play-friend").classList.toggle("primary", !isNewcomer);
  const note = unfinished ? `teaching.unfinished.${unfinished}` : isNewcomer && "teaching.offer";
  setText(find("p", lessons), note ? words.say(note) : "");
}

/**
 * @param {Table} table
 * @param {number} lesson It has just ended. A friend who waits comes before the next.
 */
export function stepAfterLesson({ board, words, invitedTo }, lesson) {
  if (invitedTo) {
    const command = () => takeInvitation(invitedTo);
    return { why: words.say("teaching.ready"), label: words.say("teaching.join"), command };
  }
  if (board.ending !== "hits") return undefined;
  return {
    why: words.say(`lesson.done.${lesson}`),
    label: words.say(`lesson.next.${lesson}`),
    command: () => (lesson === 1 ? takeLesson(2) : openTable({ strength: 1 })),
  };
}

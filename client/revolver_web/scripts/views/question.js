/** The dialog for whichever question the page is putting. */
import { answerQuestion } from "../commands/settings.js";
import { find, findAs, make } from "./dom.js";

/** @import { State } from "../state.js" */

const dialog = findAs("#question", HTMLDialogElement);

dialog.addEventListener("close", () => answerQuestion(dialog.returnValue));

/**
 * @param {State} state
 * @param {State} before
 */
export function drawQuestion({ question, words }, before) {
  if (!question || question === before.question) return;
  const { text, answers, facts } = question;
  const buttons = answers.map((value, place) =>
    Object.assign(make("button", words.say(value, facts), place ? "" : "primary"), { value }),
  );
  find("#question-text").replaceChildren(...text.map((key) => make("p", words.say(key, facts))));
  find("form", dialog).replaceChildren(...buttons);
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
}

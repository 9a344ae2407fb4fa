/** The log and its field for chat. The latest lines, or all that were missed, are also under the house. */
import { catchUp, holdsBackMove, sendChat, toggleMute, typeChat } from "../../commands/playing.js";
import { showJournal } from "../../commands/settings.js";
import { heardIn, isAgainstProgram, seatedAt } from "../../game/game.js";
import { missedIn, sentencesOf } from "../../game/log.js";
import { beforeReload } from "../../storage/address_bar.js";
import { find, findAs, make, mark, onPress, onSubmit, setText } from "../dom.js";

/** @import { LogEntry } from "../../game/game.js" */
/** @import { State, Table } from "../../state.js" */

const LATEST_ENTRIES = 5;
const NEAR_THE_END = 60; // pixels; a reader who has scrolled further up is left there

const log = find("#log");
const latest = find("#latest");
const missed = find("#missed");
const opener = find("#open-journal");
const form = find("#chat");
const field = findAs("input", HTMLInputElement, form);
let followsTheEnd = true;
let scrolledTo = 0;

opener.addEventListener("click", () => showJournal(opener.getAttribute("aria-expanded") !== "true"));
onPress("#missed button", () => {
  catchUp();
  find("#headline").focus();
});
log.addEventListener("scroll", () => {
  // Our own scrolling is reported a frame late, when more lines may have come. Only a reader goes up.
  if (log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END) followsTheEnd = true;
  else if (log.scrollTop < scrolledTo) followsTheEnd = false;
  scrolledTo = log.scrollTop;
});
addEventListener("resize", fitLatest);
// A phone's keyboard takes the log's room as it opens.
new ResizeObserver(() => followsTheEnd && log.scrollTo(0, log.scrollHeight)).observe(log);

onPress("#mute", toggleMute);
field.addEventListener("input", () => typeChat(field.value));
field.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && holdsBackMove()) event.preventDefault();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.isComposing) return;
  showJournal(false);
  find("#headline").focus();
});
onSubmit("#chat", sendChat); // a form's own submit waits for composed text, and works with a phone's keyboard

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawJournal(table, before) {
  const { game, words, journalOpen } = table;
  const earlier = before.game?.greeting === game.greeting ? before.game : null;
  const isSameLog = earlier !== null && earlier.isMuted === game.isMuted && words === before.words;
  const shown = isSameLog ? heardIn(earlier) : [];
  const heard = heardIn(game);
  const isAddedTo = isSameLog && heard[shown.length - 1] === shown.at(-1); // stored chat may go further up
  const fresh = heard.slice(isAddedTo ? shown.length : 0);
  const news = isAddedTo ? fresh.filter((entry) => !("said" in entry && entry.isEarlier)) : [];
  requestAnimationFrame(fitLatest);
  opener.setAttribute("aria-expanded", String(journalOpen));
  if (journalOpen || !isSameLog) mark(opener, { unread: false });
  else if (news.some((entry) => "said" in entry)) mark(opener, { unread: true });
  if (!isAddedTo) log.replaceChildren();
  if (!isSameLog || journalOpen !== before.journalOpen) followsTheEnd = true;
  else if (isAddedTo && fresh.length === 0) return;

  for (const entry of fresh) lineFor(table, entry).append(...spansOf(table, [entry]));
  if (followsTheEnd) requestAnimationFrame(() => log.scrollTo(0, log.scrollHeight));
  latest.replaceChildren(...spansOf(table, heard.slice(-LATEST_ENTRIES).filter(isNews)));
  if (news.length > 0) find("#announcer").replaceChildren(...spansOf(table, news));
}

/**
 * What happened since the player left stays, and takes in what follows, until they act or close it.
 * @param {Table} table
 * @param {State} before
 */
export function drawMissed(table, before) {
  const { game, words } = table;
  if (game === before.game && words === before.words) return;
  const story = find("p", missed);
  const spans = spansOf(table, missedIn(game));
  missed.hidden = spans.length === 0;
  mark(find("#table"), { missed: !missed.hidden });
  if (story.textContent === spans.map((span) => span.textContent).join("")) return;
  story.replaceChildren(...spans);
  requestAnimationFrame(() => story.scrollTo(0, story.scrollHeight));
}

/** Under the house a sentence is whole or absent, and the last one always has room. */
function fitLatest() {
  const sentences = [...latest.querySelectorAll("span")];
  latest.style.minHeight = `${sentences.at(-1)?.offsetHeight ?? 0}px`;
  const isUnderCard = find("#prompt").hasAttribute("data-touched");
  const cut = sentences.filter(({ offsetTop }) => isUnderCard || offsetTop < -1);
  for (const sentence of sentences) mark(sentence, { cut: cut.includes(sentence) });
}

/**
 * @param {Table} table
 * @param {LogEntry} entry A turn's events share a line.
 */
function lineFor({ words }, entry) {
  const turn = "event" in entry ? entry.event.turn : undefined;
  const last = log.lastElementChild;
  if (last?.getAttribute("data-turn") === String(turn)) return last;
  const line = log.appendChild(make("li"));
  if (turn !== undefined) line.setAttribute("data-turn", String(turn));
  if (turn) line.append(make("b", words.say("headline.turn", { turn })));
  return line;
}

/**
 * @param {Table} table
 * @param {LogEntry[]} entries
 */
function spansOf({ liveNarrator, game }, entries) {
  const sentences = entries.flatMap((entry) => sentencesOf(liveNarrator, game, entry));
  return sentences.map(({ text, tone }) => make("span", `${text} `, tone));
}

/** @param {LogEntry} entry The headline tells of a turn's end. */
function isNews(entry) {
  return !("event" in entry) || entry.event.kind !== "end_turn" || entry.event.by_clock;
}

/**
 * @param {Table} table
 * @param {State} before
 */
export function drawChat(table, before) {
  const { game, words } = table;
  form.hidden = !seatedAt(game) || isAgainstProgram(game) || Boolean(table.puzzle);
  find("#mute").hidden = form.hidden;
  setText(find("#mute"), words.say(game.isMuted ? "mute.undo" : "mute.name"));
  field.placeholder = words.say("journal.message");
  if (field.value !== game.draft) field.value = game.draft;
  if (!before.game && beforeReload()?.isChatting) field.focus(); // or the next letters would be the game's keys
  setText(find("#chat-note"), table.chatNotice || noteOn(table));
}

/** @param {Table} table What has become of the player's last words. */
function noteOn({ game, board, narrator, words }) {
  const last = game.log.findLast((entry) => "said" in entry);
  const [absent] = game.away;
  if (game.outbox.length > 0) return words.say("journal.sending", { text: game.outbox.join(" / ") });
  if (game.isMuted) return words.say("mute.on", { name: narrator.name(1 - board.near) });
  if (absent === undefined || last?.seat !== board.viewer) return "";
  return words.say("away.chat_waits", { name: narrator.name(absent) });
}

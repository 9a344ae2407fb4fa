/** One game, as the player has been shown it so far, and how each frame changes it. Nothing here has effects. */
import { withLine, withStoredChat } from "./chat.js";

/** @import * as protocol from "../protocol.js" */
/** @import { Said } from "./chat.js" */
/** @import { Tally } from "./results.js" */

/** @typedef {protocol.Seated | protocol.Watching} Greeting */
/**
 * @typedef {{event: protocol.EventJson, seq: number} | Said | {note: string, seat: number} | {meeting: true}} LogEntry
 * A line of the log. It is worded as it is drawn, so that it follows the language. A note is a sentence's key.
 */
/** @typedef {{seq: number, said: number}} Seen How many actions, and lines of chat. */

/**
 * @typedef {object} Game
 * @property {Greeting} greeting
 * @property {protocol.View | protocol.WatcherView} view
 * @property {number} seq The number of actions shown.
 * @property {number} shownAt When the view's clock was told, by `performance.now`, which nobody can set.
 * @property {LogEntry[]} log
 * @property {protocol.EventJson[]} latest The events that led to this position.
 * @property {protocol.ActionJson | null} sent Until the server has played or refused it.
 * @property {protocol.Hint | null} hint For this position.
 * @property {boolean} hinted The player has taken one in this game.
 * @property {string | null} answerAhead The room that the server will name if the opponent listens.
 * @property {number[]} away Seats.
 * @property {protocol.RematchOffer[]} rematchOffers
 * @property {protocol.Record | null} record Once the game is over.
 * @property {number} said The number of the last line of chat in the log.
 * @property {string[]} outbox Chat that the server has not acknowledged.
 * @property {string} draft Chat that is typed, and not sent.
 * @property {Seen} seen What follows it was missed.
 * @property {boolean} [isMuted] The opponent's chat is.
 * @property {protocol.Tells} [tells] Once a game against the computer is over.
 * @property {Tally} [tally] Of the player's games against this opponent.
 * @property {protocol.QrCode} [qr] Of the invitation, or the private link.
 */

/** @type {protocol.ActionJson["kind"][]} */
const OWED = ["start", "answer", "retreat"];
/** @type {protocol.EventJson["kind"][]} */
const SET_OFF = ["toss", "blast", "fall", "abandon"];

/**
 * @param {Greeting} greeting To a game that is new to the page.
 * @param {protocol.Update} update The one after a greeting, which holds the whole history.
 * @param {Partial<Seen & Pick<Game, "outbox" | "draft">>} left How the player left that game.
 * @returns {Game}
 */
export function greeted(greeting, { view, seq, events }, left = {}) {
  const notes = "stands_in" in greeting ? [{ note: "stand_in.mansion", seat: 1 }] : [];
  const isNothingMissed = "lesson" in greeting || ("strength" in greeting && view.turn === 0);
  return {
    greeting,
    view,
    seq,
    shownAt: performance.now(),
    log: [...notes, ...meetingIn("waiting", view), ...entriesOf(events, 0)],
    said: 0,
    outbox: left.outbox ?? [],
    draft: left.draft ?? "",
    seen: { seq: isNothingMissed ? seq : Math.min(left.seq ?? 0, seq), said: left.said ?? 0 },
    latest: [],
    sent: null,
    hint: null,
    record: null,
    ...statedIn(greeting),
  };
}

/**
 * @param {Game} game
 * @param {Greeting} greeting To the same game, after a reconnection.
 * @param {protocol.Update} update Its whole history, of which the part that is not in the log is added.
 */
export function resumed(game, greeting, update) {
  const events = update.events.slice(eventsOf(game).length);
  return advanced({ ...game, ...statedIn(greeting) }, { ...update, events });
}

/** @param {Greeting} greeting Who else is away, and which offers and answers stand, is told again after it. */
const statedIn = (greeting) => ({
  away: "alone" in greeting && greeting.alone ? [1 - greeting.seat] : [],
  hinted: "hinted" in greeting && Boolean(greeting.hinted),
  rematchOffers: [],
  answerAhead: null,
});

/**
 * @param {Game} game
 * @param {protocol.Update} update Whether this whole history lacks something that was shown, as a backup's may.
 */
export function undoes(game, { events, view }) {
  /** @param {protocol.EventJson | undefined} event */
  const gistOf = (event) => JSON.stringify(event, ["kind", "seat", "room", "from", "hit"]);
  const hasLostItsGuest = view.phase === "waiting" && game.view.phase !== "waiting";
  return hasLostItsGuest || eventsOf(game).some((event, place) => gistOf(event) !== gistOf(events[place]));
}

/**
 * @param {Game} game
 * @param {protocol.Update} update
 * @returns {Game}
 */
function advanced(game, { view, seq, events }) {
  const isPlayed = view.phase === "over" || numberIn(view) !== numberIn(game.view);
  return {
    ...game,
    view,
    seq,
    shownAt: performance.now(),
    log: [...game.log, ...meetingIn(game.view.phase, view), ...entriesOf(events, game.seq)],
    latest: events,
    sent: isPlayed ? null : game.sent,
    hint: null,
    answerAhead: events.some((event) => isChosenBy(game, event)) ? null : game.answerAhead,
  };
}

/**
 * @param {protocol.EventJson[]} events
 * @param {number} seq The number of actions before them.
 * @returns {LogEntry[]} Each with the number of the action that it is, or that set it off.
 */
function entriesOf(events, seq) {
  let actions = seq;
  return events.map((event) => {
    if (isAction(event)) actions += 1;
    return { event, seq: actions };
  });
}

/** @param {protocol.EventJson} event */
export const isAction = ({ kind, called_off }) => called_off || !SET_OFF.includes(kind);

/**
 * @param {Game} game
 * @param {protocol.EventJson} event Whether it is an action that the player took there and then.
 */
export const isChosenBy = (game, event) =>
  event.seat === seatedAt(game)?.seat && isAction(event) && !event.by_clock && !event.ahead;

/**
 * @param {Game["view"]["phase"]} before
 * @param {Game["view"]} view
 * @returns {LogEntry[]}
 */
const meetingIn = (before, { phase }) =>
  before === "waiting" && phase !== "waiting" ? [{ meeting: true }] : [];

/**
 * @param {Game} game
 * @param {protocol.Message} frame
 * @returns {Game}
 */
export function told(game, frame) {
  switch (frame.type) {
    case "update":
      return advanced(game, frame);
    case "chat":
      return withLine(game, { ...frame, seq: game.seq }, game.said + 1, false);
    case "chat_log":
      return withStoredChat(game, frame);
    case "clock":
      return withTime(game, { clock: frame.clock });
    case "peek":
      if (frame.code !== game.greeting.code) return game;
      return withTime(game, { clock: frame.countdown ?? game.view.clock, time_left: frame.time_left });
    case "qr":
      return { ...game, qr: frame };
    case "presence":
      return withPresence(game, frame);
    case "rematch":
      return withOffer(game, frame);
    case "declined":
      return frame.code === game.greeting.code ? withoutOffers(game, frame.seat) : game;
    case "answer_ahead":
      return { ...game, answerAhead: frame.room };
    case "tells":
      return game.view.phase === "over" ? { ...game, tells: frame } : game;
    case "stand_in":
      return noted(game, "stand_in.failure", 1);
    case "hint":
      return { ...game, hinted: true, hint: frame.seq === game.seq ? frame : game.hint };
    case "record":
      return frame.code === game.greeting.code ? { ...game, record: frame.record } : game;
    default:
      return game;
  }
}

/**
 * @param {Game} game
 * @param {protocol.Presence} presence
 */
function withPresence(game, { seat, here }) {
  const others = game.away.filter((other) => other !== seat);
  const rematchOffers = game.rematchOffers.filter((offer) => offer.wait || offer.seat !== seat);
  const absent = isClockRunning(game) ? "presence.away_timed" : "presence.away";
  const gone = game.view.phase === "over" ? "presence.left" : absent;
  const away = here ? others : [...others, seat];
  return noted({ ...game, away, rematchOffers }, here ? "presence.back" : gone, seat);
}

/**
 * @param {Game} game
 * @param {protocol.RematchOffer} offer
 */
function withOffer(game, offer) {
  const note = offer.seat === seatedAt(game)?.seat ? "rematch.offered" : "rematch.asked";
  return noted({ ...game, rematchOffers: [...game.rematchOffers, offer] }, note, offer.seat);
}

/**
 * @param {Game} game
 * @param {number} seat It has declined a rematch, or taken back its own offer.
 */
function withoutOffers(game, seat) {
  const isOwn = game.rematchOffers.some((offer) => offer.seat === seat);
  return noted({ ...game, rematchOffers: [] }, isOwn ? "rematch.taken_back" : "rematch.declined", seat);
}

/**
 * @param {Game} game
 * @param {string} note Each reconnection tells the same of its topic again, and the log needs it once.
 * @param {number} seat
 * @returns {Game}
 */
export function noted(game, note, seat) {
  const [topic = ""] = note.split(".");
  const last = notesOn(game, topic).findLast((entry) => entry.seat === seat || topic === "rematch");
  return last?.note === note ? game : { ...game, log: [...game.log, { note, seat }] };
}

/**
 * @param {Game} game
 * @param {string} topic The first part of a sentence's key.
 */
export const notesOn = ({ log }, topic) =>
  log.filter((entry) => "note" in entry).filter(({ note }) => note.startsWith(topic));

/**
 * @param {Game} game
 * @param {Pick<Game["view"], "clock" | "time_left">} time
 * @returns {Game}
 */
const withTime = (game, time) => ({ ...game, view: { ...game.view, ...time }, shownAt: performance.now() });

/** @param {Game} game Whether it is being played on a clock, which may be stopped for now. */
export const isTimed = ({ view }) =>
  Boolean(view.clock) && (view.phase === "setup" || view.phase === "playing");

/** @param {Game} game */
export const isClockRunning = (game) => isTimed(game) && !game.view.clock?.stopped;

/** @param {Game} game Whether days to move are running out for someone. */
export const hasDeadline = ({ view }) => view.time_left !== undefined;

/** @param {Game} game On its clock, or of its days to move. */
export function secondsLeft({ view: { clock, time_left }, shownAt }) {
  const passed = clock?.stopped ? 0 : (performance.now() - shownAt) / 1000;
  return Math.max(0, (clock?.left ?? time_left ?? 0) - passed);
}

/** @param {Game} game */
export const canClaimWin = (game) =>
  seatedAt(game) !== null && hasDeadline(game) && secondsLeft(game) === 0 && !isMyMove(game);

/** @param {Game} game It is offered where the opponent may have long to wait for an answer. */
export function offersAnswerAhead(game) {
  const { phase, active, days, clock } = game.view;
  const seat = seatedAt(game)?.seat;
  const isUnderWay = phase === "setup" || phase === "playing";
  if (seat === undefined || !isUnderWay || active === seat || isMyMove(game)) return false;
  return Boolean(game.answerAhead || days || (!clock && game.away.length > 0));
}

/** @param {Game} game Its log, without the chat of an opponent who is muted. */
export function heardIn(game) {
  const seat = seatedAt(game)?.seat;
  return game.isMuted ? game.log.filter((entry) => !("said" in entry) || entry.seat === seat) : game.log;
}

/** @param {Game} game */
export const eventsOf = (game) => game.log.flatMap((entry) => ("event" in entry ? [entry.event] : []));

/** @param {Game["view"]} view */
export const numberIn = (view) => ("next" in view ? view.next : 0);

/** @param {Game} game */
export const seatedAt = ({ greeting }) => (greeting.type === "seated" ? greeting : null);

/** @param {Game} game */
export const isAgainstProgram = (game) => Boolean(seatedAt(game)?.strength ?? seatedAt(game)?.lesson);

/** @param {Game} game */
export const canCallOff = ({ view }) => "legal" in view && Boolean(view.can_call_off);

/** @param {Game} game It was called off before anyone had joined. */
export const isWithdrawn = ({ view }) => view.ending === "called_off" && !view.revealed;

/** @param {Game} game */
export const legalIn = ({ view }) => ("legal" in view ? view.legal : []);

/** @param {Game} game */
export const isMyMove = (game) => legalIn(game).some((action) => action.kind !== "resign");

/** @param {Game} game The kind of action that must come before any other, if there is one. */
export const owedIn = (game) => legalIn(game).find((action) => OWED.includes(action.kind))?.kind;

/** @param {Game} game The action that the lesson or a hint points to. */
export const suggestedIn = ({ view, hint }) => ("legal" in view && view.instruction?.action) || hint?.action;

/**
 * @param {Game} game
 * @param {protocol.ActionJson} action
 */
export function allows(game, { kind, room }) {
  return legalIn(game).some((legal) => legal.kind === kind && legal.room === room);
}

/**
 * @param {Game} game
 * @param {protocol.ActionJson} choice Whether it is legal, or will be once it has a room.
 */
export const isOpen = (game, choice) =>
  choice.room ? allows(game, choice) : legalIn(game).some(({ kind }) => kind === choice.kind);

/**
 * @param {Game} game
 * @param {protocol.ActionJson["kind"] | undefined} kind
 */
export function roomsFor(game, kind) {
  return legalIn(game).flatMap((action) => (action.kind === kind && action.room ? [action.room] : []));
}

/**
 * @param {Game} game
 * @param {protocol.ActionJson["kind"]} kind
 */
export const costOf = ({ view }, kind) => ("legal" in view && view.costs[kind]) || 0;

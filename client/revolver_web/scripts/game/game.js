/** One game, as the player has been shown it so far, and how each frame changes it. Nothing here has effects. */
import { withKeptChat, withLine } from "./chat.js";

/** @import * as protocol from "../protocol.js" */
/** @import { Said } from "./chat.js" */

/** @typedef {protocol.Seated | protocol.Watching} Greeting */
/**
 * @typedef {{event: protocol.EventJson, seq: number} | Said | {note: string, seat: number} | {meeting: true}} Entry
 * A line of the log. It is worded as it is drawn, so that it follows the language. A note is a sentence's key.
 */
/** @typedef {{seq: number, said: number}} Seen How many actions, and lines of chat. */
/** @typedef {{won: number, lost: number, hinted: boolean}} Lasting */

/**
 * @typedef {object} Game
 * @property {Greeting} greeting
 * @property {protocol.View | protocol.WatcherView} view
 * @property {number} seq The number of actions shown.
 * @property {number} shownAt By `Date.now`, for the clock.
 * @property {Entry[]} log
 * @property {protocol.EventJson[]} latest The events that led to this position.
 * @property {protocol.ActionJson | null} sent Until the server has played or refused it.
 * @property {protocol.Hint | null} hint For this position.
 * @property {number[]} away Seats.
 * @property {protocol.RematchOffer[]} rematchOffers
 * @property {protocol.Record | null} record Once the game is over.
 * @property {number} said The number of the last line of chat in the log.
 * @property {string[]} outbox Chat that the server has not acknowledged.
 * @property {Seen} seen What follows it was missed.
 * @property {Lasting} [lasting] The score against this opponent, in the player's record.
 * @property {protocol.QrCode} [qr] Of the private link.
 */

/** @type {protocol.ActionJson["kind"][]} */
const OWED = ["start", "answer", "retreat"];
/** @type {protocol.EventJson["kind"][]} */
const SET_OFF = ["toss", "blast", "fall", "abandon"];

/**
 * @param {Game | null} before
 * @param {Greeting} greeting
 * @param {protocol.Update} update The one after a greeting, which holds the whole history.
 * @param {Partial<Seen & Pick<Game, "outbox">>} left How the player left a game that is new to the page.
 * @returns {Game} The same game with what was missed, or else a new one.
 */
export function greeted(before, greeting, update, left = {}) {
  const away = "alone" in greeting && greeting.alone ? [1 - greeting.seat] : [];
  if (before?.greeting.code === greeting.code) {
    const events = update.events.slice(eventsOf(before).length);
    return advanced({ ...before, away, rematchOffers: [] }, { ...update, events });
  }
  const { view, seq, events } = update;
  const notes = "stands_in" in greeting ? [{ note: "stand_in.mansion", seat: 1 }] : [];
  const log = [...notes, ...meetingIn("waiting", view), ...entriesOf(events, 0)];
  const isProgramsOpening = ("strength" in greeting || "lesson" in greeting) && view.turn === 0;
  const seen = { seq: isProgramsOpening ? seq : (left.seq ?? 0), said: left.said ?? 0 };
  const nothingYet = { latest: [], sent: null, hint: null, away, rematchOffers: [], record: null };
  return {
    greeting,
    view,
    seq,
    shownAt: Date.now(),
    log,
    said: 0,
    outbox: left.outbox ?? [],
    seen,
    ...nothingYet,
  };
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
    shownAt: Date.now(),
    log: [...game.log, ...meetingIn(game.view.phase, view), ...entriesOf(events, game.seq)],
    latest: events,
    sent: isPlayed ? null : game.sent,
    hint: null,
  };
}

/**
 * @param {protocol.EventJson[]} events
 * @param {number} seq The number of actions before them.
 * @returns {Entry[]} Each with the number of the action that it is, or that set it off.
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
 * @param {Game["view"]["phase"]} before
 * @param {Game["view"]} view
 * @returns {Entry[]}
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
      return withKeptChat(game, frame);
    case "clock":
      return withClock(game, frame.clock);
    case "qr":
      return { ...game, qr: frame };
    case "presence":
      return withPresence(game, frame);
    case "rematch":
      return withOffer(game, frame);
    case "stand_in":
      return noted(game, "stand_in.failure", 1);
    case "hint":
      return frame.seq === game.seq ? { ...game, hint: frame } : game;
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
  const gone = game.view.phase === "over" ? "presence.left" : "presence.away";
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
 * @param {string} note Each reconnection tells the same of its topic again, and the log needs it once.
 * @param {number} seat
 * @returns {Game}
 */
function noted(game, note, seat) {
  const [topic = ""] = note.split(".");
  const notes = game.log.filter((entry) => "note" in entry);
  const last = notes.findLast((entry) => entry.seat === seat && entry.note.startsWith(topic));
  return last?.note === note ? game : { ...game, log: [...game.log, { note, seat }] };
}

/**
 * @param {Game} game
 * @param {protocol.ClockView} clock
 * @returns {Game}
 */
const withClock = (game, clock) => ({ ...game, view: { ...game.view, clock }, shownAt: Date.now() });

/** @param {Game} game With no connection, nothing is known of its clock. */
export function frozen(game) {
  const { clock } = game.view;
  return clock ? withClock(game, { ...clock, left: secondsLeft(game), stopped: true }) : game;
}

/** @param {Game} game */
export function secondsLeft({ view: { clock }, shownAt }) {
  const passed = clock?.stopped ? 0 : (Date.now() - shownAt) / 1000;
  return Math.max(0, (clock?.left ?? 0) - passed);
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
 * @param {protocol.ActionJson["kind"] | undefined} kind
 */
export function roomsFor(game, kind) {
  return legalIn(game).flatMap((action) => (action.kind === kind && action.room ? [action.room] : []));
}

/**
 * @param {Game} game
 * @param {protocol.ActionJson["kind"]} kind
 */
export const costOf = ({ view }, kind) => ("legal" in view && view.costs?.[kind]) || 0;

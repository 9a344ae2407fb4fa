/** One game, as the player has been shown it so far, and how each frame changes it. Nothing here has effects. */

/** @import * as protocol from "../protocol.js" */

/** @typedef {protocol.Seated | protocol.Watching} Greeting */
/**
 * @typedef {{event: protocol.EventJson} | {said: string, seat: number} | {note: string, seat: number} | {meeting: true}} Entry
 * A line of the log. It is worded as it is drawn, so that it follows the language. A note is a sentence's key.
 */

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
 * @property {number[]} rematchOffers Seats.
 * @property {protocol.Record | null} record Once the game is over.
 */

/** @type {protocol.ActionJson["kind"][]} */
const OWED = ["start", "answer", "retreat"];

/**
 * @param {Game | null} before
 * @param {Greeting} greeting
 * @param {protocol.Update} update The one after a greeting, which holds the whole history.
 * @returns {Game} The same game with what was missed, or else a new one.
 */
export function greeted(before, greeting, update) {
  if (before?.greeting.code === greeting.code) {
    const events = update.events.slice(eventsOf(before).length);
    return advanced({ ...before, away: [], rematchOffers: [] }, { ...update, events });
  }
  const { view, seq, events } = update;
  const notes = "stands_in" in greeting ? [{ note: "stand_in.mansion", seat: 1 }] : [];
  const log = [...notes, ...meetingIn("waiting", view), ...events.map((event) => ({ event }))];
  const nothingYet = { latest: [], sent: null, hint: null, away: [], rematchOffers: [], record: null };
  return { greeting, view, seq, shownAt: Date.now(), log, ...nothingYet };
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
    log: [...game.log, ...meetingIn(game.view.phase, view), ...events.map((event) => ({ event }))],
    latest: events,
    sent: isPlayed ? null : game.sent,
    hint: null,
  };
}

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
      return logged(game, { said: frame.text, seat: frame.seat });
    case "presence":
      return withPresence(game, frame);
    case "rematch":
      return withOffer(game, frame.seat);
    case "stand_in":
      return logged(game, { note: "stand_in.failure", seat: 1 });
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
  const others = (/** @type {number[]} */ seats) => seats.filter((other) => other !== seat);
  const gone = game.view.phase === "over" ? "presence.left" : "presence.away";
  const away = here ? others(game.away) : [...game.away, seat];
  const note = here ? "presence.back" : gone;
  return logged({ ...game, away, rematchOffers: others(game.rematchOffers) }, { note, seat });
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function withOffer(game, seat) {
  const note = seat === seatedAt(game)?.seat ? "rematch.offered" : "rematch.asked";
  return logged({ ...game, rematchOffers: [...game.rematchOffers, seat] }, { note, seat });
}

/**
 * @param {Game} game
 * @param {Entry} entry
 * @returns {Game}
 */
const logged = (game, entry) => ({ ...game, log: [...game.log, entry] });

/** @param {Game} game */
export const eventsOf = (game) => game.log.flatMap((entry) => ("event" in entry ? [entry.event] : []));

/** @param {Game["view"]} view */
export const numberIn = (view) => ("next" in view ? view.next : 0);

/** @param {Game} game */
export const seatedAt = ({ greeting }) => (greeting.type === "seated" ? greeting : null);

/** @param {Game} game */
export const isAgainstProgram = (game) => Boolean(seatedAt(game)?.strength ?? seatedAt(game)?.lesson);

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

/**
 * The wall's one connection. It follows the lobby and tonight's standings, and watches one game at a time.
 * It says no `hello` and holds no token, so the server can tell it no secret.
 */
import { greeted, told } from "../game/game.js";
import { startOf } from "../game/results.js";
import { linkTo, OWN_PAGE } from "../language/links.js";
import { Line } from "../net/line.js";
import { askServer, passwords } from "../net/server.js";
import { change, changeServer, isFilmOn, state } from "../state.js";

/** @import { Error, PlayedTable, QrCode, Request, Result, Standings, Update, Watching } from "../protocol.js" */
/** @import { LineEvent } from "../net/line.js" */
/** @import { Server } from "../net/server.js" */

/**
 * @typedef {object} Wall
 * @property {PlayedTable[]} playing
 * @property {Standings | null} standings
 * @property {Result | null} news The result that is being announced.
 * @property {QrCode | undefined} qr Of the way into the standings.
 * @property {"asked" | "wrong" | null} password While it is asked for.
 * @property {number} page Of any list that is too long to be shown at once. It only ever counts up.
 */

// In seconds, as the wall's own tick counts them.
const NEWS_LASTS = 7;
const PAGE_LASTS = 10;
const REVEAL_LASTS = 20;
const DULL_AFTER = 40;
const ADDRESS_LASTS = 60;

const line = new Line(greet, read);
let now = 0;
let since = 0;
/** @type {string | undefined} */
let ownRelease;
/** @type {Map<string, number>} When each game in play last began, or had a new turn or a hit. */
let stirredAt = new Map();
/** @type {{code: string, actedAt: number, greeting?: Watching, endedAt?: number} | null} What is shown large. */
let featured = null;
/** @type {Result[]} Those that wait to be announced. */
const unannounced = [];
let announcedAt = 0;

/** @type {Wall} */
let wall = { playing: [], standings: null, news: null, qr: undefined, password: null, page: 0 };

/** @param {Partial<Wall>} changed */
function show(changed) {
  wall = { ...wall, ...changed };
  change({ wall });
}

export function runWall() {
  show({});
  dial();
  setInterval(tick, 1000);
}

export function dial() {
  change({ connection: "dialling" });
  void line.dial();
}

/**
 * @param {Server} server
 * @returns {Request[]} The lobby's answer opens the line.
 */
function greet(server) {
  ownRelease ??= server.release;
  // A reload would forget the password. The old page can go on, since the protocol only grows.
  if (server.release !== ownRelease && !server.has_password) location.reload();
  changeServer(server);
  if (server.has_password && !password()) lock("asked");
  else show({ password: null });
  return [{ type: "tables", follow: true, password: password() }];
}

const password = () => passwords.get(state.server?.id ?? "");

/** @param {"asked" | "wrong"} why */
function lock(why) {
  line.close();
  passwords.clear();
  show({ password: why });
}

function tick() {
  now += 1;
  if (now % PAGE_LASTS === 0) show({ page: wall.page + 1 });
  announce();
  if (!line.isOpen) return;
  followTonight();
  chooseGame();
  if (now % ADDRESS_LASTS === 0) void askServer().then(checkAddress);
  void fetchQrCode();
}

/** @param {Awaited<ReturnType<typeof askServer>>} answer A laptop may have joined another network. */
function checkAddress({ server }) {
  if (server && server.id === state.server?.id) changeServer(server);
}

async function fetchQrCode() {
  const link = linkTo("standings", state.server).href;
  if (wall.qr?.link === link) return;
  const asked = fetch(`${OWN_PAGE}qr.json`, { headers: { "Revolver-Link": link } });
  const rows = await asked.then((response) => response.json()).catch(() => null);
  if (rows) show({ qr: { type: "qr", link, rows } });
}

function followTonight() {
  if (since === startOf("tonight")) return;
  since = startOf("tonight");
  line.send({ type: "standings", since, follow: true, password: password() });
}

/** @param {LineEvent} frame */
function read(frame) {
  switch (frame.type) {
    case "lost":
      return change({ connection: "dialling", trouble: frame.trouble });
    case "sent_away": // the operator has removed the table
      return dial();
    case "tables":
      return listGames([...frame.playing]);
    case "standings":
      return listStandings(frame);
    case "error":
      return refused(frame);
    case "watching":
      if (featured?.code === frame.code) featured.greeting = frame;
      return;
    case "update":
      return updated(frame);
    case "record":
      if (frame.code === featured?.code) featured.endedAt = now; // the reveal starts with it
      return change({ game: state.game && told(state.game, frame) });
    case "clock":
    case "presence":
      if (state.game && featured?.greeting === state.game.greeting && featured.endedAt === undefined)
        change({ game: told(state.game, frame) });
  }
}

/** @param {PlayedTable[]} playing */
function listGames(playing) {
  const isFirst = !line.isOpen;
  /** @param {PlayedTable | undefined} game */
  const progressOf = (game) => `${game?.turn} ${game?.hits_taken}`;
  /** @param {PlayedTable} game The first list cannot tell what is new in it. */
  const hasStirred = (game) =>
    !isFirst && progressOf(game) !== progressOf(wall.playing.find(({ code }) => code === game.code));
  stirredAt = new Map(
    playing.map((game) => [game.code, hasStirred(game) ? now : (stirredAt.get(game.code) ?? -DULL_AFTER)]),
  );
  show({ playing });
  if (!isFirst) return chooseGame();
  line.opened();
  change({ connection: "open", trouble: null });
  since = 0;
  if (featured && featured.endedAt === undefined) feature(featured.code);
  followTonight();
  chooseGame();
  void fetchQrCode();
}

/** @param {Standings} standings */
function listStandings(standings) {
  const before = wall.standings?.results;
  const fresh = standings.results.filter(({ code }) => before?.every((result) => result.code !== code));
  // If a player is removed, older results come back into the list. They are no news.
  unannounced.push(...fresh.filter(({ ended_at }) => ended_at >= (before?.[0]?.ended_at ?? 0)).reverse());
  show({ standings });
  announce();
}

function announce() {
  const hasBeenRead = now - announcedAt >= NEWS_LASTS / Math.max(1, unannounced.length);
  if (wall.news ? !hasBeenRead : unannounced.length === 0) return;
  announcedAt = now;
  show({ news: unannounced.shift() ?? null });
}

/** Stays with a game until its reveal has been seen, unless it has gone dull while another is lively. */
function chooseGame() {
  const [liveliest, stirred = -Infinity] = [...stirredAt].sort(([, one], [, other]) => other - one)[0] ?? [];
  if (featured?.endedAt !== undefined) {
    if (now - featured.endedAt >= REVEAL_LASTS && !isFilmOn(state)) feature(liveliest);
  } else if (featured) {
    if (now - featured.actedAt >= DULL_AFTER && now - stirred < DULL_AFTER) feature(liveliest);
  } else if (liveliest && stirred > -Infinity) {
    feature(liveliest);
  }
}

/** @param {string | undefined} code The last game stays on show until this one has come. */
function feature(code) {
  featured = code ? { code, actedAt: now } : null;
  if (code) return line.send({ type: "watch", code, password: password() });
  line.send({ type: "leave" });
  change({ game: null, replay: null });
}

/** @param {Update} update */
function updated(update) {
  const greeting = featured?.greeting;
  const isShown = state.game?.greeting === greeting;
  // A rematch takes the watchers along, but the wall stays for the reveal.
  if (!featured || !greeting || featured.endedAt !== undefined) return;
  const { code } = featured;
  change({
    game: state.game && isShown ? told(state.game, update) : greeted(greeting, update),
    replay: null,
  });
  featured.actedAt = now;
  if (update.view.phase !== "over") return;
  featured.endedAt = now;
  line.send({ type: "record", code });
}

/** @param {Error} error */
function refused({ code, about }) {
  if (code === "wrong_password") {
    lock("wrong");
  } else if (about === "watch") {
    if (featured) stirredAt.set(featured.code, -Infinity); // until it stirs again
    feature(undefined);
  } else if (about === "tables" || about === "standings") {
    line.failed(null);
  }
}

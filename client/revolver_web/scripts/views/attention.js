/** Shows and sounds whatever waits for the player: at this table or another, and from another tab too. */
import { isMyMove, seatedAt } from "../game/game.js";
import { isAtHome, state } from "../state.js";
import { find, findAs, mark, onPress } from "./dom.js";
import { gameRow } from "./lists/game_rows.js";
import { drawRows } from "./lists/rows.js";
import { allowSounds, play } from "./sounds.js";

/** @import { YourGame } from "../game/your_games.js" */
/** @import { State } from "../state.js" */

const SIGN_MS = 8000;

const icon = findAs("link[rel=icon]", HTMLLinkElement);
const sign = find("#waiting");
let signTimer = 0;

addEventListener("click", () => state.sound && allowSounds());
onPress("#waiting > button", hideSign);

/**
 * @param {State} state
 * @param {State} before
 */
export function drawAttention(state, before) {
  const { words, yourGames } = state;
  const waiting = waitingIn(state);
  const heard = before.yourGames.flatMap(callsOf);
  const fresh = yourGames === before.yourGames ? [] : waiting.filter((game) => isNews(game, heard));
  const here = callAtTable(state);
  const call = here ?? waiting[0]?.calls[0];
  const name = words.say("page.title");
  const title = call ? `● ${words.say(call)} — ${name}` : name;
  if (document.title !== title) {
    document.title = title;
    icon.href = (call ? icon.dataset.urgent : icon.dataset.calm) ?? "";
  }
  if (state.sound && (fresh.length > 0 || (here && here !== callAtTable(before)))) play("call");
  const isSameScreen = state.game?.greeting === before.game?.greeting && isAtHome(state) === isAtHome(before);
  if (yourGames !== before.yourGames || words !== before.words || !isSameScreen)
    drawSign(state, waiting, fresh[0]);
}

/**
 * At a table the sign soon makes way for the game. The menu's button keeps a mark, and the menu lists what waits.
 * @param {State} state
 * @param {YourGame[]} waiting
 * @param {YourGame | undefined} fresh
 */
function drawSign(state, waiting, fresh) {
  const rows = waiting.map((game) => ({ ...gameRow(state, game), second: undefined }));
  const shown = fresh ? rows[waiting.indexOf(fresh)] : rows.find(({ key }) => key === sign.dataset.shows);
  const isAtTable = !find("#table").hidden;
  mark(document.body, { waiting: rows.length > 0 });
  drawRows(state.words, find("#waiting-games"), rows);
  if (!shown || isAtHome(state)) return hideSign();
  mark(sign, { shows: shown.key, "at-table": isAtTable });
  drawRows(state.words, find("ul", sign), [shown]);
  if (!fresh) return;
  clearTimeout(signTimer);
  if (isAtTable) signTimer = setTimeout(hideSign, SIGN_MS);
}

function hideSign() {
  mark(sign, { shows: false });
  find("ul", sign).replaceChildren();
}

/** @param {State} state */
const waitingIn = ({ yourGames, game }) =>
  yourGames.filter(
    ({ entry, calls, isListed }) => calls.length > 0 && isListed && entry.code !== game?.greeting.code,
  );

/** @param {YourGame} game Each line of chat is a call of its own. */
const callsOf = ({ entry: { code, seat, said }, calls }) =>
  calls.map((key) => `${code} ${seat} ${key} ${key === "games.new_chat" && said}`);

/**
 * @param {YourGame} game
 * @param {string[]} heard
 */
const isNews = (game, heard) => callsOf(game).some((call) => !heard.includes(call));

/** @param {State} state What waits for the player at the table on show. Chat does only until it has been seen. */
function callAtTable({ game, connection }) {
  const seated = game && connection !== "taken_over" && seatedAt(game);
  if (!seated) return undefined;
  if (isMyMove(game)) return "games.your_move";
  if (game.rematchOffers.some(({ seat }) => seat !== seated.seat)) return "games.rematch_asked";
  return document.hidden && !game.isMuted && game.said > game.seen.said ? "games.new_chat" : undefined;
}

/**
 * The browser client. It holds no rules and no secret but its own, and all flows one way:
 *
 *     server ──► Session ──► live.js ──► the store ──► views
 *        ▲                                  ▲            │
 *        └──── Session ◄── live.js ◄── commands/ ◄───────┘
 *
 * A view reads the state, updates its elements in place, and calls a command when it is pressed.
 */
import { chooseLanguage } from "./commands/settings.js";
import { followAddressBar } from "./commands/tables.js";
import { preferences } from "./kept/preferences.js";
import { askServer } from "./net/server.js";
import { change, subscribe, tableOf } from "./store.js";
import { drawActions } from "./views/actions.js";
import { drawAttention } from "./views/attention.js";
import { drawChat } from "./views/chat.js";
import { drawDeck } from "./views/deck.js";
import { drawDialogs } from "./views/dialogs.js";
import { drawEnding } from "./views/ending.js";
import { drawHeadline } from "./views/headline.js";
import { drawHome } from "./views/home.js";
import { drawInvitation } from "./views/invitation.js";
import { drawJournal } from "./views/journal.js";
import "./views/keyboard.js";
import { drawMoments } from "./views/moments.js";
import { drawPage } from "./views/page.js";
import { drawPlayers } from "./views/players.js";
import { drawPrompt } from "./views/prompt.js";
import { drawReplay } from "./views/replay.js";
import { drawRules } from "./views/rules.js";
import { drawScene } from "./views/scene.js";

const PAGE_VIEWS = [drawPage, drawHome, drawInvitation, drawDialogs, drawRules, drawAttention];
const TABLE_VIEWS = [
  drawHeadline,
  drawPlayers,
  drawScene,
  drawMoments,
  drawActions,
  drawPrompt,
  drawDeck,
  drawJournal,
  drawChat,
  drawEnding,
  drawReplay,
];

const [server] = await Promise.all([askServer(), chooseLanguage(preferences().language)]);
change({ server, sound: preferences().sound });
followAddressBar();
subscribe((state, before) => {
  for (const draw of PAGE_VIEWS) draw(state, before);
  const table = tableOf(state);
  if (table) for (const draw of TABLE_VIEWS) draw(table, before);
});

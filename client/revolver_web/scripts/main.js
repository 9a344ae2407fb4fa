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
import { change, subscribe } from "./store.js";
import { drawAttention } from "./views/attention.js";
import { drawDialogs } from "./views/dialogs.js";
import { drawHome } from "./views/home.js";
import { drawInvitation } from "./views/invitation.js";
import { drawPage } from "./views/page.js";
import { drawRules } from "./views/rules.js";

const [server] = await Promise.all([askServer(), chooseLanguage(preferences().language)]);
change({ server, sound: preferences().sound });
followAddressBar();
[drawPage, drawHome, drawInvitation, drawDialogs, drawRules, drawAttention].forEach(subscribe);

// The first screen does not wait for the table's views, which come while the player types a name.
// If the server stops just then, only a reload can fetch them. It keeps the seat.
const table = await import("./views/table/table.js").catch(() => null);
subscribe(table?.drawTable ?? (({ game }) => game && setTimeout(() => location.reload(), 1000)));

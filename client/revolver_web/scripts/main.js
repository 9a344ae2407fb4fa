/**
 * The browser client. It holds no rules and no secret but its own, and all flows one way:
 *
 *     server ──► Session ──► live.js ──► the store ──► views
 *        ▲                                  ▲            │
 *        └──── Session ◄── live.js ◄── commands/ ◄───────┘
 *
 * With no table, lookout.js takes the place of live.js, and an Inquiry that of the Session.
 * A view reads the state, updates its elements in place, and calls a command when it is pressed.
 */
import { chooseLanguage } from "./commands/settings.js";
import { followAddressBar } from "./commands/tables.js";
import { takeSeatFromAddress } from "./kept/address_bar.js";
import { preferences } from "./kept/preferences.js";
import { askServer } from "./net/server.js";
import { change, isAtHome, state, subscribe } from "./store.js";
import { drawDialogs } from "./views/dialogs.js";
import { drawHome } from "./views/home.js";
import { drawPage } from "./views/page.js";

/** @import { View } from "./store.js" */

const linked = takeSeatFromAddress();
const [server] = await Promise.all([askServer(), chooseLanguage(preferences().language)]);
change({ server, sound: preferences().sound });
followAddressBar(linked);
[drawPage, drawHome, drawDialogs].forEach(subscribe);
if (!document.hidden) await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));

// A guest on the way from an invitation to the table needs none of these.
const isOver = () => state.game?.view.phase === "over"; // the host's server may stop at any moment
fetchWhen(
  () => isOver() || (isAtHome(state) && state.connection === "none"),
  () => import("./views/lists/lists.js"),
);
fetchWhen(
  () => isOver() || state.inRecord !== null,
  () => import("./views/lists/record.js"),
);
fetchWhen(
  () => state.linked !== null,
  () => import("./views/linked_seat.js"),
);

// The first screen does not wait for the other views, which come while the player types a name.
// If the server stops just then, only a reload can fetch them. It keeps the seat.
const views = await Promise.all([
  import("./views/table/table.js").then(({ drawTable }) => drawTable),
  import("./views/invitation.js").then(({ drawInvitation }) => drawInvitation),
  import("./views/rules.js").then(({ drawRules }) => drawRules),
  import("./views/attention.js").then(({ drawAttention }) => drawAttention),
]).catch(() => [() => state.game && setTimeout(() => location.reload(), 1000)]);
views.forEach(subscribe);

/**
 * @param {() => boolean} isNeeded
 * @param {() => Promise<{draw: View}>} fetchView
 */
function fetchWhen(isNeeded, fetchView) {
  let isAsked = false;
  subscribe(({ words }) => {
    if (isAsked || !isNeeded()) return;
    isAsked = true;
    fetchView().then(
      ({ draw }) => subscribe(draw),
      () => change({ notice: words.say("home.cannot_load") }),
    );
  });
}

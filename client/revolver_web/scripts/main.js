/**
 * The browser client. It holds no rules and no secret but its own, and all flows one way:
 *
 *     server ──► net/ ──► live/ ──► state.js ──► views/
 *        ▲                             ▲           │
 *        └────── net/ ◄── live/ ◄── commands/ ◄────┘
 *
 * A view reads the state, updates its elements in place, and calls a command when it is pressed.
 */
import { meetServer } from "./commands/player.js";
import { followRecord } from "./commands/record.js";
import { followEnding } from "./commands/replaying.js";
import { followPeriod } from "./commands/standings.js";
import { arrive, openWanted } from "./commands/tables.js";
import { Words } from "./language/words.js";
import { connect, followInvitation, followLobbyUnlessSeated } from "./live/player.js";
import { keepSeats } from "./live/seat_keeper.js";
import { reloadForNewRelease } from "./live/upgrade.js";
import { change, subscribe } from "./state.js";
import { isAtWall } from "./storage/address_bar.js";
import { watchStorage } from "./storage/local.js";
import { nameOfTab, nameTab, preferences } from "./storage/preferences.js";
import { drawAttention } from "./views/attention.js";
import { followHistory } from "./views/back.js";
import { drawDialogs } from "./views/dialogs.js";
import { find, findAs } from "./views/dom.js";
import { drawHome } from "./views/home.js";
import { drawInvitation } from "./views/invitation.js";
import { drawLessons } from "./views/lessons.js";
import { drawLists } from "./views/lists/lists.js";
import { drawPastGames } from "./views/lists/past_games.js";
import { drawPage } from "./views/page.js";
import { drawPrivateLink } from "./views/private_link.js";
import { drawProfile } from "./views/profile.js";
import { drawRules } from "./views/rules.js";
import { drawStandings } from "./views/standings/standings.js";
import { drawTable } from "./views/table/table.js";

const VIEWS = [
  drawPage,
  drawHome,
  drawLessons,
  drawLists,
  drawPastGames,
  drawStandings,
  drawInvitation,
  drawTable,
  drawPrivateLink,
  drawDialogs,
  drawProfile,
  drawRules,
  drawAttention,
];
const FOLLOWERS = [
  followLobbyUnlessSeated,
  followInvitation,
  keepSeats,
  meetServer,
  openWanted,
  followRecord,
  followEnding,
  followPeriod,
  reloadForNewRelease,
];

const { language, sound } = preferences();
change({ words: new Words(language), sound });

// The wall is a program of its own, with no player and no seat.
const isWall = isAtWall();
addEventListener("hashchange", () => isAtWall() === isWall || location.reload());
if (find("#too-old").hidden) await (isWall ? startWall() : start());

function startWall() {
  document.head.append(findAs("#wall-files", HTMLTemplateElement).content);
}

async function start() {
  const name = nameOfTab();
  nameTab(name);
  change({ name });
  watchStorage((storageTrouble) => change({ storageTrouble }));
  followHistory();
  await arrive();
  for (const listener of [...VIEWS, ...FOLLOWERS]) subscribe(listener);
  connect();
}

/** The wall: a page for a television, which runs all evening untouched. It is only ever a watcher. */
import { followEnding } from "./commands/replaying.js";
import { runWall } from "./live/wall.js";
import { change, subscribe } from "./state.js";
import { drawPage } from "./views/page.js";
import { drawTable } from "./views/table/table.js";
import { drawWall } from "./views/wall.js";

change({ sound: false });
runWall();
for (const listener of [drawWall, drawPage, drawTable, followEnding]) subscribe(listener);

// Browsers offer this only at localhost and over TLS, and take it back when the tab is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
void stayAwake();

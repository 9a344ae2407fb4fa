/** The player's name, devices and alerts. */
import {
  rename,
  setAlerts,
  showDeviceLink,
  showProfile,
  signOut,
  signOutOthers,
  switchTo,
} from "../commands/profile.js";
import { findKey, keysAt } from "../storage/keys.js";
import { find, findAs, make, onPress, onSubmit, setText } from "./dom.js";

/** @import { State } from "../state.js" */

const dialog = findAs("#profile", HTMLDialogElement);
const name = findAs("input", HTMLInputElement, dialog);

onPress("#open-profile, #new-device", () => showProfile(true));
onPress("#link-device", () => showDeviceLink());
onPress("#alerts-on", () => setAlerts(true));
onPress("#alerts-where", setAlerts);
onPress("#alerts-off", () => setAlerts(false));
onPress("#sign-out-others", signOutOthers);
onPress("#sign-out", signOut);
dialog.addEventListener("close", () => showProfile(false));
onSubmit("#profile form", () => rename(name.value));

/**
 * @param {State} state
 * @param {State} before
 */
export function drawProfile(state, before) {
  const { player, games, words, server, showsProfile } = state;
  if (state.game || !showsProfile || !player) dialog.close();
  if (state.game) return;
  const news = linksIn(state, findKey(server?.id, state.name)?.linkedAt ?? Infinity);
  find("#open-profile").hidden = !player;
  find("#new-device").hidden = !news;
  setText(find("#new-device"), news);
  setText(find("#unknown-note"), state.isUnknown ? words.say("player.unknown", { name: state.name }) : "");
  if (!showsProfile || !player || !games) return;
  setText(find("h2", dialog), words.say("player.you_are", { name: player.name }));
  setText(find("#devices"), `${words.say("player.devices", { count: games.devices })} ${linksIn(state, 0)}`);
  setText(find("[role=status]", dialog), state.notice);
  find("#alerts").hidden = games.alerts === undefined;
  find("#alerts-on").hidden = games.alerts === true;
  find("#alerts .pair").hidden = !games.alerts;
  if (before.showsProfile && dialog.open) return;
  const others = keysAt(server?.id).filter(({ id }) => id && id !== player.id);
  find("#other-names").replaceChildren(
    ...others.map(({ name }) =>
      Object.assign(make("button", words.say("profile.switch", { name })), { onclick: () => switchTo(name) }),
    ),
  );
  name.value = player.name;
  dialog.showModal();
}

/**
 * @param {State} state
 * @param {number} since Tells of the devices that were linked after this time.
 */
function linksIn({ games, player, words }, since) {
  const links = {
    "player.was_linked": games?.linked_at,
    "player.operator_linked": games?.operator_linked_at,
  };
  return Object.entries(links)
    .flatMap(([key, at = 0]) =>
      at > since ? words.say(key, { name: player?.name ?? "", date: words.moment(at) }) : [],
    )
    .join(" ");
}

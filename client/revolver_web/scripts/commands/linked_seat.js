/** A private link's seat is looked at, and the player asked, before it is taken. */
import { Inquiry, isUnknownSeat } from "../net/inquiry.js";
import { change, changeServer, state } from "../store.js";
import { resume } from "./tables.js";

/** @import { LinkedSeat } from "../store.js" */

const RETRY_MS = 3000;

/** @param {LinkedSeat} linked Asked about until the server answers, or the player has turned to something else. */
export async function lookAt(linked) {
  if (state.linked !== linked) return;
  const { code, token } = linked;
  const inquiry = await Inquiry.open();
  const answer = (await inquiry?.ask({ type: "peek", code, token })) ?? null;
  inquiry?.close();
  if (state.linked !== linked) return;
  if (inquiry) changeServer(inquiry.server);
  if (answer?.type === "peek") change({ linked: { code, token, peek: answer } });
  else if (isUnknownSeat(answer)) change({ linked: null, notice: state.words.say("linked.unknown") });
  else {
    change({ isCutOff: true });
    setTimeout(() => lookAt(linked), RETRY_MS);
  }
}

/** @param {boolean} isWanted */
export function answer(isWanted) {
  const { linked, server } = state;
  change({ linked: null });
  if (isWanted && linked && server) resume({ server: server.id, code: linked.code, token: linked.token });
}

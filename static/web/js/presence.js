/** Whether the server is there, who is answering, and whether the assistant is writing. */
import { byId } from "./dom.js";
import { withWord } from "./language.js";

const OUTAGE_AFTER = 2000; // A reconnect that is quicker than this is not worth a notice.
const SLOW_AFTER = 20_000;
const REFUSALS = { 401: "signInAgain", 403: "needsCookies", 429: "crowded" };

let outageTimer;
let slowTimer;

export function show({ live = false, busy = false, streamed = "", progress = "", person = null }) {
  showConnection(live, person);
  byId("progress").textContent = streamed ? "" : progress;
  showTyping(busy && !person, person ? "" : streamed);
}

/** Says why there is no session, where "no connection" would mislead. */
export function explain({ status }) {
  if (!REFUSALS[status]) return;
  clearTimeout(outageTimer);
  say(byId("outage"), REFUSALS[status]);
}

function showConnection(live, person) {
  const state = live ? "online" : navigator.onLine ? "connecting" : "offline";
  byId("presence").dataset.state = state;
  const who = person ? (person.name ? "withPerson" : "withTeam") : "withAssistant";
  withWord(byId("presence"), live ? who : state, { name: person?.name });
  if (live) {
    outageTimer = clearTimeout(outageTimer);
    say(byId("outage"), undefined);
  } else {
    outageTimer ??= setTimeout(() => say(byId("outage"), "outage"), OUTAGE_AFTER);
  }
}

function showTyping(busy, streamed) {
  byId("typing").hidden = !busy && !streamed;
  byId("streamed").textContent = streamed;
  if (busy && !streamed) {
    slowTimer ??= setTimeout(() => (byId("slow").hidden = false), SLOW_AFTER);
  } else {
    slowTimer = clearTimeout(slowTimer);
    byId("slow").hidden = true;
  }
}

// Writing the same words again would make a screen reader repeat them.
function say(node, name) {
  if (node.dataset.word !== name) withWord(node, name);
}

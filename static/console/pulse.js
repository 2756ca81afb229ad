/** Asks the server what has changed. The asking also tells it that this operator is online. */
import { announce } from "./alerts.js";
import { request } from "./server.js";

const url = document.querySelector("#console").dataset.pulse;
const conversation = document.querySelector("[data-conversation]")?.dataset.conversation ?? "";
const awayButton = document.querySelector("#away");
const offline = document.querySelector("#offline");
const title = document.title;

const VISIBLE_MS = conversation ? 1000 : 2000;
const HIDDEN_MS = 10_000;
const STALE_MS = 6000; // lists also change in ways that no count shows

function show({ away, counts, latest }) {
  announce(latest, away);
  for (const badge of document.querySelectorAll("[data-count]")) {
    badge.textContent = counts[badge.dataset.count] || "";
  }
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  document.title = total ? `(${total}) ${title}` : title;
  if (awayButton) awayButton.dataset.away = away;
}

export function startPulse(refresh) {
  let timer, last, refreshedAt;

  async function beat() {
    try {
      const answer = await (await request(`${url}?conversation=${document.hidden ? "" : conversation}`)).text();
      show(JSON.parse(answer));
      if (!document.hidden && (answer !== last || Date.now() - refreshedAt > STALE_MS)) {
        await refresh?.();
        [last, refreshedAt] = [answer, Date.now()];
      }
      offline.hidden = true;
    } catch {
      offline.hidden = false;
    }
    clearTimeout(timer);
    timer = setTimeout(beat, document.hidden ? HIDDEN_MS : VISIBLE_MS);
  }

  document.addEventListener("visibilitychange", beat);
  awayButton?.addEventListener("click", async () => {
    await request(url, { fields: { away: awayButton.dataset.away !== "true" } }).catch(() => {});
    beat();
  });
  beat();
}

/** A sound and a notification when a customer begins to wait, or an approval comes. Neither has their words. */
const bell = document.querySelector("#bell");
const isOn = () => localStorage.getItem("alerts") !== "off";
let sound;

function ring() {
  if (sound?.state !== "running") return; // a browser allows none before the first click or key
  const [tone, volume] = [new OscillatorNode(sound, { frequency: 880 }), new GainNode(sound, { gain: 0.2 })];
  volume.gain.exponentialRampToValueAtTime(0.001, sound.currentTime + 0.5);
  tone.connect(volume).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.5);
}

async function notify(kind) {
  if (document.hasFocus() || window.Notification?.permission !== "granted") return;
  // A phone shows one only through a service worker.
  const registration = await navigator.serviceWorker.register(bell.dataset.worker);
  const { active, installing, waiting } = registration;
  if (!active) await new Promise((done) => (installing ?? waiting).addEventListener("statechange", () => registration.active && done()));
  await registration.showNotification(bell.dataset[kind], { tag: kind, renotify: true, data: bell.dataset[`${kind}Link`] });
}

/** What has been announced is shared by the tabs, so only one of them rings. */
export function announce(latest, isAway) {
  for (const [kind, figure] of Object.entries(bell ? latest : {})) {
    const known = localStorage.getItem(`latest:${kind}`);
    if (known !== null && figure <= Number(known)) continue;
    localStorage.setItem(`latest:${kind}`, figure);
    if (known === null || isAway || !isOn()) continue;
    ring();
    notify(kind).catch(() => {});
  }
}

function draw() {
  bell.ariaPressed = isOn() && window.Notification?.permission !== "default";
  bell.firstElementChild.textContent = isOn() ? (bell.ariaPressed === "true" ? "notifications" : "notification_add") : "notifications_off";
}

if (bell) {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (sound ??= new AudioContext()), { once: true });
  bell.addEventListener("click", async () => {
    localStorage.setItem("alerts", bell.ariaPressed === "true" ? "off" : "on");
    if (isOn()) await window.Notification?.requestPermission();
    if (isOn()) ring();
    draw();
  });
  draw();
}

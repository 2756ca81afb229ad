const language = document.documentElement.lang;
const relative = new Intl.RelativeTimeFormat(language, { style: "narrow", numeric: "auto" });
const CLOCK = { hour: "2-digit", minute: "2-digit" };
const UNITS = { day: 86_400, hour: 3600, minute: 60 };

function ago(when) {
  const seconds = (Date.now() - when) / 1000;
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds >= length) ?? [];
  return unit ? relative.format(-Math.floor(seconds / length), unit) : relative.format(0, "second");
}

function clock(when) {
  const today = when.toDateString() === new Date().toDateString();
  return when.toLocaleString(language, today ? CLOCK : { month: "short", day: "numeric", ...CLOCK });
}

export function showTimes() {
  for (const time of document.querySelectorAll("time[data-ago], time[data-clock]:empty")) {
    const when = new Date(time.dateTime);
    time.textContent = "ago" in time.dataset ? ago(when) : clock(when);
  }
}

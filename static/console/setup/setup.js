const preview = document.querySelector("#preview");
const given = (name) => document.querySelector(`[name=STILLHERE_${name}]`).value;

function showPreview() {
  const [red, green, blue] = given("COLOUR").match(/\w\w/g).map((byte) => (parseInt(byte, 16) / 255) ** 2.2);
  preview.style.setProperty("--brand", given("COLOUR"));
  preview.style.setProperty("--ink", 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff");
  const currency = /^[a-z]{3}$/i.test(given("CURRENCY")) ? given("CURRENCY") : "XXX";
  const words = {
    name: given("SHOP_NAME"),
    greeting: given("GREETING") || preview.dataset.usual,
    price: (49).toLocaleString(document.documentElement.lang, { style: "currency", currency }),
    time: new Date().toLocaleTimeString(document.documentElement.lang, { timeZone: given("TIME_ZONE"), timeStyle: "short" }),
  };
  for (const part of preview.querySelectorAll("[data-shows]")) part.textContent = words[part.dataset.shows];
}

/** While a worker copies from the store. */
async function followProgress() {
  if (!document.querySelector("#progress [data-waiting]")) return;
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.search)).text(), "text/html");
    for (const part of ["#progress", ".setup nav"]) document.querySelector(part).replaceWith(page.querySelector(part) ?? "");
  } finally {
    setTimeout(followProgress, 1000);
  }
}

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copied) return;
  getSelection().selectAllChildren(target.previousElementSibling);
  await navigator.clipboard?.writeText(target.previousElementSibling.textContent);
  if (navigator.clipboard) target.textContent = target.dataset.copied;
});

let isUnsaved = false;
document.addEventListener("input", ({ target }) => (isUnsaved ||= Boolean(target.closest(".step .field"))));
document.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

if (preview) {
  document.addEventListener("input", ({ target }) => {
    const [logo] = target.files ?? [];
    if (logo) Object.assign(preview.querySelector("img"), { src: URL.createObjectURL(logo), hidden: false });
    showPreview();
  });
  showPreview();
}
setTimeout(followProgress, 1000);

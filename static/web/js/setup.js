/** What chat/page.py says about this installation. */
export const setup = JSON.parse(document.getElementById("setup").textContent);

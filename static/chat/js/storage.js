/** localStorage, which tabs share. Where it throws (a third-party frame, a full disk), memory stands in. */
const PREFIX = "stillhere:";
const memory = new Map();

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export function read(key) {
  return memory.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)), null);
}

export function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}

export function remove(key) {
  memory.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export function readAll(start) {
  const stored = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...memory.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(start))
    .map(read)
    .filter(Boolean);
}

export function onChangeInAnotherTab(start, listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX + start) && listener());
}

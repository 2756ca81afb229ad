/** localStorage, which tabs share. Where it throws, memory stands in. The widget borrows its host's. */
import { host, on, tell } from "./host.js";

const PREFIX = "stillhere:";
const memory = new Map(Object.entries(host?.stored ?? {}));

function attempt(action, otherwise) {
  try {
    return host ? otherwise : action();
  } catch {
    return otherwise;
  }
}

export function read(key) {
  return memory.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)), null);
}

export function write(key, value) {
  if (host) {
    memory.set(key, value);
    return tell("store", { key, value });
  }
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}

export function remove(key) {
  memory.delete(key);
  tell("store", { key, value: null });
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
  on("stored", ({ key }) => key.startsWith(start) && listener());
}

on("stored", ({ key, value }) => (value === null ? memory.delete(key) : memory.set(key, value)));

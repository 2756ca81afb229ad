/** The browser's session: its conversations, and which one is open in all of its tabs. */
import { post, postInTurn, renewPass } from "./api.js";
import { backOff } from "./connection.js";
import { host, tell } from "./host.js";
import { language } from "./language.js";
import * as storage from "./storage.js";

const link = () => new URLSearchParams(location.hash.slice(1));

export const onOpenInAnotherTab = (listener) => storage.onChangeInAnotherTab("open", listener);

/** Keeps trying until the server answers. */
export async function fetchSession(onFailure) {
  for (let failures = 0; ; failures++) {
    try {
      if (host) await renewPass();
      return await postInTurn("/api/v1/session", { language, key: link().get("key")?.slice(0, 500) });
    } catch (error) {
      if (error.status === 401) tell("expired");
      onFailure(error);
      await new Promise((resolve) => setTimeout(resolve, error.retryAfter * 1000 || backOff(failures)));
    }
  }
}

/** The conversation that a link in an email asks for. The link then leaves the address bar and the history. */
export function takeLink() {
  const id = link().get("conversation");
  if (id) history.replaceState(history.state, "", location.pathname);
  return id;
}

export async function startConversation() {
  const { id } = await post("/api/v1/conversations", { language });
  return { id, title: "", updated_at: new Date().toISOString() };
}

export function rememberOpen(id) {
  storage.write("open", id);
  if (!host) history.replaceState({ open: id }, ""); // This survives a refresh where there is no storage.
}

export const lastOpen = () => storage.read("open") ?? history.state?.open ?? null;

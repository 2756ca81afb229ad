/** The browser's session: its conversations, and which one is open in all of its tabs. */
import { post, postInTurn } from "./api.js";
import { backOff } from "./connection.js";
import { language } from "./language.js";
import * as storage from "./storage.js";

export const onOpenInAnotherTab = (listener) => storage.onChangeInAnotherTab("open", listener);

/** Keeps trying until the server answers. */
export async function fetchSession(onFailure) {
  for (let failures = 0; ; failures++) {
    try {
      return await postInTurn("/api/v1/session", { language });
    } catch (error) {
      onFailure(error);
      await new Promise((resolve) => setTimeout(resolve, error.retryAfter * 1000 || backOff(failures)));
    }
  }
}

export async function startConversation() {
  const { id } = await post("/api/v1/conversations", { language });
  return { id, title: "", updated_at: new Date().toISOString() };
}

export function rememberOpen(id) {
  storage.write("open", id);
  history.replaceState({ open: id }, ""); // This survives a refresh where there is no storage.
}

export const lastOpen = () => storage.read("open") ?? history.state?.open ?? null;

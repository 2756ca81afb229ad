/**
 * Messages that the transcript does not show yet. Any tab may send any of them any number of times: the
 * server knows each by its client_id. Each has its own key, so that tabs never overwrite one another.
 */
import { post } from "./api.js";
import * as storage from "./storage.js";

const KEY = "outbox:";

const all = () => storage.readAll(KEY).sort((one, other) => one.position - other.position);
const keep = (message) => storage.write(KEY + message.client_id, message);

export const waitingIn = (conversation) => all().filter((message) => message.conversation === conversation);
export const remove = (clientId) => storage.remove(KEY + clientId);
export const onChangeInAnotherTab = (listener) => storage.onChangeInAnotherTab(KEY, listener);
export const payload = ({ client_id, text, reply_to, files, values }) => ({
  client_id,
  text,
  reply_to,
  values,
  files: files?.map(({ id }) => id),
});

/** `conversation` is null for a message written before the page has one. */
export function add(conversation, message) {
  const position = Math.max(Date.now(), (all().at(-1)?.position ?? 0) + 1);
  keep({ client_id: randomId(), conversation, ...message, position });
}

/** Moved messages answer nothing in their new conversation. */
export function move(from, to) {
  for (const message of waitingIn(from)) keep({ ...message, conversation: to, reply_to: 0 });
}

/** For a conversation that was left with messages unsent, and so has no socket. */
export async function deliverOverHttp(conversation) {
  try {
    for (const message of waitingIn(conversation)) {
      await post(`/api/v1/conversations/${conversation}/messages`, payload(message));
      remove(message.client_id);
    }
  } catch {
    // The rest stays, for the next connection or for when the customer reopens that conversation.
  }
}

// crypto.randomUUID() is missing over plain HTTP.
function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}

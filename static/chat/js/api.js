import { setup } from "./setup.js";

const TIMEOUT = 15_000;

export class Refusal extends Error {
  constructor(response) {
    super(`${response.status} from ${response.url}`);
    this.status = response.status;
    this.retryAfter = Number(response.headers.get("Retry-After"));
  }
}

export const get = (path) => request(path, {});

export async function post(path, body) {
  // If the cookie has expired or was cleared, the page's own address sets it again.
  if (!csrfToken()) await fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout(TIMEOUT) });
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() ?? "" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Posts one tab at a time. Two new tabs would otherwise each be given a session, and one would be lost. */
export async function postInTurn(path, body) {
  let started = false;
  try {
    return await navigator.locks.request("stillhere:session", () => {
      started = true;
      return post(path, body);
    });
  } catch (error) {
    if (started) throw error;
    return post(path, body); // There are no locks over plain HTTP, nor in some frames.
  }
}

async function request(path, options) {
  const response = await fetch(path, { ...options, signal: AbortSignal.timeout(TIMEOUT) });
  if (!response.ok) throw new Refusal(response);
  return response.json();
}

// Read each time: another tab, or signing in to the admin, replaces it.
function csrfToken() {
  const cookies = document.cookie.split("; ").map((cookie) => cookie.split("="));
  return cookies.find(([name]) => name === setup.csrfCookie)?.[1];
}

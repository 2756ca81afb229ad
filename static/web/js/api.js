import { host } from "./host.js";
import { setup } from "./setup.js";

const TIMEOUT = 15_000;
const FILE_TIMEOUT = 300_000;
let pass; // The widget's stand-in for the session cookie.

export class Refusal extends Error {
  constructor(response, detail) {
    super(`${response.status} from ${response.url}`);
    this.status = response.status;
    this.detail = detail;
    this.retryAfter = Number(response.headers.get("Retry-After"));
  }
}

export const get = async (path) => (await request(path, {})).json();

export const post = (path, body) => send(path, JSON.stringify(body), { "Content-Type": "application/json" });

export function upload(path, file) {
  const form = new FormData();
  form.append("file", file);
  return send(path, form, {}, FILE_TIMEOUT);
}

export const download = async (path) => (await request(path, {}, FILE_TIMEOUT)).blob();

export async function renewPass() {
  pass = (await post("/api/v1/passes", { secret: host.secret, identity: host.identity })).token;
}

export const socketProtocols = () => (pass ? ["stillhere", `bearer.${encodeURIComponent(pass)}`] : []);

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

async function send(path, body, headers, timeout) {
  if (!host) {
    // If the cookie has expired or was cleared, the page's own address sets it again.
    if (!csrfToken()) await fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout(TIMEOUT) });
    headers["X-CSRFToken"] = csrfToken() ?? "";
  }
  return (await request(path, { method: "POST", headers, body }, timeout)).json();
}

async function request(path, options, timeout = TIMEOUT) {
  const response = await fetch(path, {
    ...options,
    headers: { ...options.headers, ...(pass && { Authorization: `Bearer ${pass}` }) },
    credentials: host ? "omit" : "same-origin",
    signal: AbortSignal.timeout(timeout),
  });
  if (response.ok) return response;
  throw new Refusal(response, (await response.json().catch(() => ({}))).detail);
}

// Read each time: another tab, or signing in to the admin, replaces it.
function csrfToken() {
  const cookies = document.cookie.split("; ").map((cookie) => cookie.split("="));
  return cookies.find(([name]) => name === setup.csrfCookie)?.[1];
}

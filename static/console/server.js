const { csrf } = document.querySelector("#console").dataset;
const TIMEOUT_MS = 15_000;

export async function request(url, { fields, headers } = {}) {
  const post = fields && { method: "POST", body: new URLSearchParams(fields) };
  const response = await fetch(url, {
    ...post,
    headers: { ...headers, "X-CSRFToken": csrf },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.redirected) {
    // The session has ended. The login page leads back here, and a draft is kept.
    location.assign(location.pathname + location.search);
    throw new Error("Signed out");
  }
  return response;
}

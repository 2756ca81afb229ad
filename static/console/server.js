const { csrf } = document.querySelector("#console").dataset;
const TIMEOUT_MS = 15_000;
const UPLOAD_MS = 300_000;

export async function request(url, { fields, files = [], headers } = {}) {
  const body = files.length ? new FormData() : new URLSearchParams();
  for (const [name, value] of [...Object.entries(fields ?? {}), ...files.map((file) => ["files", file])]) body.append(name, value);
  const post = fields && { method: "POST", body };
  const response = await fetch(url, {
    ...post,
    headers: { ...headers, "X-CSRFToken": csrf },
    signal: AbortSignal.timeout(files.length ? UPLOAD_MS : TIMEOUT_MS),
  });
  if (response.redirected) {
    // The session has ended. The login page leads back here, and a draft is kept.
    location.assign(location.pathname + location.search);
    throw new Error("Signed out");
  }
  return response;
}

import { say } from "./words.js";

/** The server said no, and why. Any other error means that it could not be reached. */
export class Refusal extends Error {}

const offered = new URLSearchParams(location.search).get("token");
if (offered) localStorage.setItem("token", offered);

export async function request(method, path, body) {
  const raw = body === undefined || body instanceof ArrayBuffer;
  const response = await fetch(`/api${path}`, {
    method,
    body: raw ? body : JSON.stringify(body),
    headers: { Authorization: `Bearer ${localStorage.getItem("token")}`, "Content-Type": raw ? "application/octet-stream" : "application/json" },
  }).catch(() => {
    throw new Error(say("offline"));
  });
  if (!response.ok) throw new Refusal((await response.json()).detail);
  return response;
}

export async function api(method, path, body) {
  const response = await request(method, path, body);
  return response.status === 204 ? null : response.json();
}

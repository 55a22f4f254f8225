// A pasted essay stays in the browser until the server has it.
import { $input } from "../base/dom.js";
import { Shelf } from "../saving/kept.js";

/** @type {Shelf<{ id: string, text: string, name: string }>} */
const drafts = new Shelf("draft");
/** Each tab has a draft of its own, and a new tab takes up one that was left. */
let id = sessionStorage.getItem("draft") ?? "";

export function keepDraft() {
  const draft = { id, text: $input("paste-text").value, name: $input("paste-name").value };
  if (draft.text || draft.name) drafts.put(draft);
  else drafts.remove(id);
}

/** @param {{ text: string, name: string } | undefined} [draft] */
function show(draft) {
  $input("paste-text").value = draft?.text ?? "";
  $input("paste-name").value = draft?.name ?? "";
}

export async function restoreDraft() {
  const all = drafts.all();
  const { held = [] } = await navigator.locks.query();
  const left = all.find((draft) => !held.some(({ name }) => name === `draft ${draft.id}`));
  const draft = all.find((each) => each.id === id) ?? left;
  id = draft?.id ?? crypto.randomUUID();
  sessionStorage.setItem("draft", id);
  void navigator.locks.request(`draft ${id}`, { mode: "shared" }, () => new Promise(() => {}));
  show(draft);
}

/** @param {string} text What has arrived. The teacher may have begun another essay since. */
export function dropDraft(text) {
  if ($input("paste-text").value !== text) return;
  drafts.remove(id);
  show();
}

/** After everything is deleted, here or in another tab. */
export function clearForgottenDraft() {
  if (!drafts.has(id)) show();
}

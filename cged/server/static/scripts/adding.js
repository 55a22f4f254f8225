// Sending essays to be checked. This runs beside the review, so marking can start at once.
import { api, Refusal } from "./api.js";
import { $, el, visible } from "./dom.js";
import { fromChooser } from "./dropped.js";
import { tell } from "./messages.js";
import { ask, field } from "./modal.js";
import { act, essays, loadAssignment, openEssay, state } from "./state.js";
import { language, say } from "./words.js";

const MEGABYTE = 1024 * 1024;
/** The files that hold an ambiguous sheet, to send again once its columns are chosen. */
const ambiguous = new Map();
let sending = Promise.resolve();

export function drawAdding() {
  $("adding").hidden = Boolean(state.essay);
  $("adding-title").textContent =
    state.assignment ? say("addTo", visible(state.assignment.name)) : say("welcome");
}

/** The id of the open assignment, or of a new one. */
async function assignmentFor(name) {
  await act(async () => {
    if (state.assignment) return;
    const day = new Date().toLocaleDateString(language, { dateStyle: "long" });
    const made = await api("POST", "/assignments", { name: name?.slice(0, 200) ?? say("datedName", day) });
    await loadAssignment(made.id);
  });
  return state.assignment?.id;
}

async function sendFile(assignment, file, reading) {
  const { path, read } = file;
  // Reasons are stored in English, and translated wherever they are shown.
  const unread = (reason) => api("POST", `/assignments/${assignment}/unread`, { name: path, reason });
  const limit = state.about.max_upload_bytes;
  let content;
  try {
    const blob = await read();
    if (blob.size > limit) return unread(`larger than the limit of ${limit / MEGABYTE} MB`);
    content = await blob.arrayBuffer();
  } catch {
    return unread("cannot be read");
  }
  const query = new URLSearchParams(Object.entries({ name: path, ...reading }).filter(([, value]) => value));
  const result = await api("POST", `/assignments/${assignment}/files?${query}`, content).catch((error) => {
    if (error instanceof Refusal) return unread(error.message);
    throw error;
  });
  for (const { id, columns } of result.added) if (columns.length > 0) ambiguous.set(id, file);
  return result;
}

/** Runs jobs, [{ name, send }], in turn. Resolves to the entries that they added. */
async function run(assignment, jobs) {
  const added = [];
  const notices = [];
  let kept = 0;
  const { essay: openAtFirst } = state;
  for (const [index, { name, send }] of jobs.entries()) {
    $("progress").hidden = false;
    $("progress-text").textContent = say("checking", visible(name));
    if (jobs.length > 1) $("progress-bar").value = index / jobs.length;
    else $("progress-bar").removeAttribute("value");
    const result = await send();
    added.push(...result.added);
    notices.push(...result.notices);
    kept += result.kept;
    act(async () => {
      if (state.assignment?.id !== assignment) return;
      await loadAssignment(assignment);
      const first = added.find((essay) => !essay.reason) ?? (index === jobs.length - 1 && added[0]);
      // Once the teacher has gone on marking, the next key must not land in another essay.
      const idle = state.essay === openAtFirst;
      const replaced = state.essay && !essays().some(({ id }) => id === state.essay.id);
      if ((first && idle) || replaced) await openEssay(first?.id);
    });
  }
  const unchecked = added.filter((essay) => essay.reason).length;
  for (const notice of notices) tell(visible(notice), "lasting");
  tell([
    added.length > unchecked && say("added", added.length - unchecked),
    kept > 0 && say("alreadyHere", kept),
    unchecked > 0 && say("someUnchecked", unchecked),
  ].filter(Boolean).join(" ") || say("nothingFound"));
  return added;
}

/** Resolves to what `run` does, or to null after a failure. */
function enqueue(assignment, jobs) {
  sending = sending
    .then(() => run(assignment, jobs))
    .catch((error) => tell(error.message, "error") ?? null)
    .finally(() => ($("progress").hidden = true));
  return sending;
}

export async function addFiles(files) {
  if (files.length === 0) return tell(say("nothingFound"));
  files.sort((a, b) => a.path.localeCompare(b.path, "zh", { numeric: true }));
  const [folder] = files[0].path.split("/");
  const inOneFolder = files.every(({ path }) => path.startsWith(`${folder}/`));
  const isBundle = files.length === 1 && /\.(zip|xlsx?|[ct]sv)$/i.test(folder);
  const assignment = await assignmentFor(inOneFolder || isBundle ? folder.replace(/\.\w{3,4}$/, "") : null);
  if (!assignment) return;
  const reading = Object.fromEntries(new FormData($("reading")));
  $("reading").reset();
  // A class's folder, unlike a student's, is no part of anybody's name.
  if (inOneFolder && files.length > 1) reading.root = folder;
  const jobs = files.map((file) => ({ name: file.path, send: () => sendFile(assignment, file, reading) }));
  const added = (await enqueue(assignment, jobs)) ?? [];
  // Asking later would interrupt marking; the sheet waits in the list instead.
  if (added.length === 1 && added[0].columns.length > 0) await settleColumns(added[0], assignment);
}

export async function addPasted() {
  const text = $("paste-text").value.replace(/\p{Surrogate}/gu, "\ufffd");
  const name = $("paste-name").value.trim() || say("pastedName");
  const assignment = await assignmentFor(null);
  const send = () => api("POST", `/assignments/${assignment}/texts`, { name, text });
  if (assignment && (await enqueue(assignment, [{ name, send }]))) $("paste").reset();
}

export async function settleColumns(sheet, assignment = state.assignment.id) {
  const options = () => sheet.columns.map(({ key, label }) => el("option", { value: key }, visible(label)));
  const known = ambiguous.get(sheet.id);
  const answer = await ask(say("whichColumns"), [
    el("p", { class: "soft" }, visible(sheet.name)),
    !known && field(say("chooseAgain", sheet.source), el("input", { type: "file", name: "file", required: true })),
    field(say("essayColumn"), el("select", {
      name: "column", size: Math.min(8, sheet.columns.length), multiple: true, required: true,
    }, options())),
    field(say("nameColumn"),
      el("select", { name: "id_column" }, el("option", { value: "" }, say("automatic")), options())),
  ], { submit: say("check") });
  if (!answer) return;
  const file = known ?? { ...fromChooser([answer.get("file")])[0], path: sheet.source };
  const reading = {
    column: answer.getAll("column").join(","),
    id_column: answer.get("id_column"),
    root: !sheet.name.startsWith(sheet.source) && sheet.source.split("/")[0],
    only: sheet.path,
  };
  await enqueue(assignment, [{ name: file.path, send: () => sendFile(assignment, file, reading) }]);
}

// What is on the desk, and the one queue through which it changes.
import { api } from "./api.js";
import { visible } from "./dom.js";
import { tell } from "./messages.js";
import { language } from "./words.js";

export const state = {
  about: null,
  assignments: [],
  assignment: null,
  essay: null,
  /** The essay's code points: offsets count these, while JavaScript's strings count UTF-16 units. */
  characters: [],
  /** The id of the mark in hand. */
  current: null,
  /** { anchor, focus } in code points, while the teacher is placing a mark. */
  cursor: null,
  showCorrected: false,
  /** Functions that undo this essay's decisions, latest last. */
  undoers: [],
};

let queue = Promise.resolve();
let waiting = 0;

/** Runs actions one after another, so that keys typed quickly act on the mark they were meant for. */
export function act(action) {
  waiting += 1;
  document.body.ariaBusy = true;
  queue = queue
    .then(action)
    .catch((error) => tell(error.message, "error"))
    .then(() => {
      document.dispatchEvent(new Event("statechange"));
      waiting -= 1;
      document.body.ariaBusy = waiting > 0;
    });
  return queue;
}

export const written = (start, end) => state.characters.slice(Math.max(0, start), end).join("");
export const isOpen = (mark) => mark.decision.status === "open";
export const typeOf = (mark) => mark.decision.type ?? mark.flag.type;
export const wording = (kind) => state.about.kinds[language][kind];
export const wordingOf = (mark) => wording(mark.kind);
export const currentMark = () => marks().find((mark) => mark.id === state.current);

/** The marks to show, in reading order. */
export function marks() {
  return (state.essay?.marks ?? [])
    .filter((mark) => !mark.ignored && !(mark.added && mark.decision.status !== "accepted"))
    .sort((a, b) => a.flag.start - b.flag.start || a.flag.end - b.flag.end);
}

/** The essays in the order of the list: those that were not checked come last. */
export function essays() {
  const all = state.assignment?.essays ?? [];
  return [...all.filter((essay) => !essay.reason), ...all.filter((essay) => essay.reason)];
}

export async function loadAssignment(id) {
  state.assignments = await api("GET", "/assignments");
  const known = state.assignments.some((assignment) => assignment.id === id);
  state.assignment = known ? await api("GET", `/assignments/${id}`) : null;
}

export async function openAssignment(id, essayId) {
  await loadAssignment(id);
  const all = essays();
  const essay = all.find((e) => e.id === essayId) ?? all.find((e) => !e.reviewed && !e.reason);
  await openEssay((essay ?? all[0])?.id);
}

/** With no id, the desk shows the form for adding essays. */
export async function openEssay(id) {
  state.essay = null;
  if (id) takeEssay(await api("GET", `/essays/${id}`));
  state.characters = Array.from(visible(state.essay?.text ?? ""));
  state.current = marks().find(isOpen)?.id ?? null;
  state.cursor = null;
  state.showCorrected = false;
  state.undoers = [];
  // Only ids go into the address, since the browser keeps a history of it.
  history.replaceState(null, "", state.assignment ? `#${state.assignment.id}/${id ?? ""}` : "/");
  document.querySelector("main").scrollTop = 0;
}

/** Takes the server's latest word on the open essay. */
export function takeEssay(essay) {
  state.essay = essay;
  const listed = state.assignment.essays.find(({ id }) => id === essay.id) ?? {};
  for (const field of Object.keys(listed)) listed[field] = essay[field];
}

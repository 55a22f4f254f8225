// What the teacher can do to the open essay. Each of these runs through `act`.
import { api } from "./api.js";
import { el } from "./dom.js";
import { editMark, typesFor } from "./editor.js";
import { tell } from "./messages.js";
import { ask, confirmDeletion, field } from "./modal.js";
import {
  currentMark, essays, isOpen, loadAssignment, marks, openAssignment, openEssay, state, takeEssay,
  typeOf, written,
} from "./state.js";
import { say } from "./words.js";

const change = async (method, path, body) =>
  takeEssay(await api(method, `/essays/${state.essay.id}${path}`, body));

/** The items after `index`, and then those up to it. */
const onwardFrom = (items, index) => [...items.slice(index + 1), ...items.slice(0, index + 1)];

export function pick(id) {
  Object.assign(state, { current: id, cursor: null, showCorrected: false });
}

export function moveToMark(step) {
  const all = marks();
  const index = all.findIndex(({ id }) => id === state.current);
  const next = index < 0 ? all.at(step > 0 ? 0 : -1) : all.at((index + step) % all.length);
  pick(next?.id ?? null);
}

/** Makes a change to the current mark, and then takes up the next undecided one. */
async function settle(makeChange, undoChange) {
  const all = marks();
  const { current } = state;
  const onward = onwardFrom(all, all.findIndex(({ id }) => id === current));
  await makeChange();
  state.undoers.push(async () => {
    await undoChange();
    pick(current);
  });
  const open = new Set(marks().filter(isOpen).map(({ id }) => id));
  pick(open.has(current) ? current : onward.find(({ id }) => open.has(id))?.id ?? null);
}

async function decide(decision) {
  const mark = currentMark();
  if (!mark) return;
  const put = (body) => change("PUT", `/marks/${mark.id}`, body);
  await settle(() => put(decision), () => put(mark.decision));
}

export const dismiss = () => decide({ status: "dismissed" });
export const reopen = () => decide({ status: "open" });

export async function acceptSuggestion(index) {
  const correction = currentMark()?.flag.suggestions[index];
  if (correction !== undefined) await decide({ status: "accepted", correction });
}

export async function accept() {
  const mark = currentMark();
  if (mark?.decision.status === "accepted") return decide(mark.decision);
  return decide({ status: "accepted", correction: mark?.flag.suggestions[0] ?? null });
}

export async function edit() {
  const mark = currentMark();
  if (!mark) return;
  const { start, end, suggestions } = mark.flag;
  const correction = mark.decision.status === "accepted" ? mark.decision.correction : suggestions[0];
  const answer = await editMark(say("editMark"), { start, end, type: typeOf(mark), correction });
  if (answer) await decide({ status: "accepted", ...answer });
}

export async function addMark() {
  if (!state.cursor) return tell(say("selectFirst"));
  const [start, end] = [state.cursor.anchor, state.cursor.focus].sort((a, b) => a - b);
  const answer = await editMark(say("addMark"), { start, end, type: typesFor(start, end)[0] });
  if (!answer) return;
  await change("POST", "/marks", { start, end, ...answer });
  const { id } = state.essay.marks.at(-1);
  state.undoers.push(() => change("PUT", `/marks/${id}`, { status: "dismissed" }));
  pick(id);
}

export async function undo() {
  if (state.undoers.length === 0) return tell(say("nothingToUndo"));
  await state.undoers.at(-1)();
  state.undoers.pop();
}

export async function saveIgnoreList(terms) {
  await api("PUT", "/ignore-list", { terms });
  await loadAssignment(state.assignment?.id);
  if (state.essay) await change("GET", "");
}

/** Offers the selected characters, or else the current mark's, for the ignore list. */
export async function neverFlag() {
  const { cursor } = state;
  const { start, end } = currentMark()?.flag ?? { start: 0, end: 0 };
  const span = cursor ? [cursor.anchor, cursor.focus].sort((a, b) => a - b) : [start, end];
  const input = el("input", { name: "term", value: written(...span), lang: "zh-Hans", required: true });
  const answer = await ask(say("neverFlag"), field(say("termToIgnore"), input), { submit: say("save") });
  if (!answer) return;
  const { terms } = await api("GET", "/ignore-list");
  await settle(() => saveIgnoreList([...terms, answer.get("term")]), () => saveIgnoreList(terms));
}

export async function moveToEssay(step) {
  const all = essays();
  const next = all[all.findIndex(({ id }) => id === state.essay?.id) + step];
  if (next) await openEssay(next.id);
}

export async function finish() {
  if (state.essay.undecided > 0) {
    pick(marks().find(isOpen).id);
    return tell(say("decideFirst"));
  }
  await change("PUT", "/reviewed", { reviewed: true });
  const all = essays();
  const next = onwardFrom(all, all.findIndex(({ id }) => id === state.essay.id))
    .find((essay) => !essay.reviewed && !essay.reason);
  if (next) await openEssay(next.id);
  else tell(say("allReviewed"));
}

export const unfinish = () => change("PUT", "/reviewed", { reviewed: false });

export function toggleCorrected() {
  Object.assign(state, { showCorrected: !state.showCorrected, cursor: null, current: null });
}

export async function copyCorrected() {
  await navigator.clipboard.writeText(state.essay.corrected);
  tell(say("copied"));
}

export async function deleteEssay() {
  if (!(await confirmDeletion(say("confirmDelete", state.essay.name)))) return;
  await api("DELETE", `/essays/${state.essay.id}`);
  await openAssignment(state.assignment.id);
}

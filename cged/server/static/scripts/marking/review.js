// What the teacher can do to the open essay. Each of these runs through `act`.
import { api } from "../base/api.js";
import { visible } from "../base/dom.js";
import { tell } from "../base/messages.js";
import { ask, confirmDeletion, field } from "../base/modal.js";
import {
  currentMark, essays, isUnchecked, marks, openAssignment, openEssay, showUnsent, state, typeOf, written,
} from "../base/state.js";
import { say } from "../base/words.js";
import { askForTerm, changeIgnoreList } from "../dialogs/ignoring.js";
import { isOpen, saveDecision, saveMark, saveNote, saveReviewed } from "../saving/changes.js";
import { forget } from "../saving/kept.js";
import { isLate, requireSaved, sendSoon } from "../saving/outbox.js";
import { editMark, noteBox, typesFor } from "./editor.js";

const MILLISECONDS_OF_A_DOUBLE_PRESS = 500;
let finishedAt = -Infinity;
/** @type {Map<string, string>} What this tab last made of each mark, by essay and mark. */
const ownRevisions = new Map();

const essay = () => /** @type {Essay} */ (state.essay);

/** @param {string} detail */
function place(detail) {
  return { assignment: state.assignment?.id ?? 0, essay: essay(), what: `${essay().student}: ${detail}` };
}

/** @type {(span: Span, decision: Partial<Decision>) => string} */
function named({ start, end }, { correction, status = "accepted", note }) {
  return `“${written(start, end) || "＿"}” → ${correction ? `“${correction}”` : say(status)}${note ? ` (${note})` : ""}`;
}

/**
 * The items after `index`, and then those up to it.
 * @type {<Item>(items: Item[], index: number) => Item[]}
 */
const onwardFrom = (items, index) => [...items.slice(index + 1), ...items.slice(0, index + 1)];

/** @returns {Span | undefined} */
function selection() {
  if (!state.cursor) return undefined;
  const { anchor, focus } = state.cursor;
  return { start: Math.min(anchor, focus), end: Math.max(anchor, focus) };
}

/** @param {number | null} id */
export function pick(id) {
  Object.assign(state, { current: id, cursor: null, showCorrected: false });
}

/** @param {number} step */
export function moveToMark(step) {
  const all = marks();
  const index = all.findIndex(({ id }) => id === state.current);
  const next = index < 0 ? all.at(step > 0 ? 0 : -1) : all.at((index + step) % all.length);
  pick(next?.id ?? null);
}

/**
 * Makes a change to the current mark, and then takes up the next undecided one.
 * @param {() => unknown} makeChange
 * @param {() => unknown} undoChange
 */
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
  pick(open.has(current ?? -1) ? current : onward.find(({ id }) => open.has(id))?.id ?? null);
}

/**
 * @param {Mark} mark
 * @param {Partial<Decision>} decision
 */
function put(mark, decision) {
  const { point, note } = mark.decision;
  const where = place(named(mark.flag, decision));
  ownRevisions.set(`${essay().id}/${mark.id}`, saveDecision(where, mark, { point, note, ...decision }));
  showUnsent();
}

/**
 * Undoing takes back this tab's change, and so must not pass over what another tab did since.
 * @param {Mark} mark
 * @param {Partial<Decision>} decision
 */
function putBack(mark, decision) {
  put({ ...mark, revision: ownRevisions.get(`${essay().id}/${mark.id}`) ?? mark.revision }, decision);
}

/**
 * @param {Partial<Decision>} decision
 * @param {Mark | undefined} mark As the teacher saw it, which may be before a dialog opened.
 */
async function decide(decision, mark = currentMark()) {
  if (mark) await settle(() => put(mark, decision), () => putBack(mark, mark.decision));
}

export const dismiss = () => decide({ status: "dismissed" });
export const reopen = () => decide({ status: "open" });

/** @param {number} index */
export async function acceptSuggestion(index) {
  const correction = currentMark()?.flag.suggestions[index];
  if (correction !== undefined) await decide({ status: "accepted", correction });
}

export function accept() {
  const mark = currentMark();
  if (mark?.decision.status === "accepted") return decide(mark.decision);
  return decide({ status: "accepted", correction: mark?.flag.suggestions[0] ?? null });
}

export async function acceptSure() {
  const sure = marks().filter((mark) => isOpen(mark) && mark.flag.sure);
  if (sure.length === 0) return tell(say("noneSure"));
  await settle(
    () => sure.forEach((mark) => put(mark, { status: "accepted", correction: mark.flag.suggestions[0] ?? null })),
    () => sure.forEach((mark) => putBack(mark, mark.decision)),
  );
}

/** @param {"correction" | "note"} focus */
async function editCurrent(focus) {
  const mark = currentMark();
  if (!mark) return;
  const { start, end, suggestions } = mark.flag;
  const decided = mark.decision.status === "accepted";
  const correction = decided ? mark.decision.correction : suggestions[0];
  const chosen = decided && (mark.added || typeOf(mark) !== mark.flag.type);
  const shown = { ...mark.decision, start, end, type: typeOf(mark), correction, chosen };
  const answer = await editMark(say("editMark"), shown, focus);
  if (answer) await decide({ status: "accepted", ...answer }, mark);
}

export const edit = () => editCurrent("correction");
export const writeOnMark = () => editCurrent("note");

/** @type {(note: string, was: string) => void} */
function putNote(note, was) {
  saveNote(place(`${say("essayNote")} “${note}”`), note, was);
  showUnsent();
}

/** @type {(note: string, was: string) => void} */
function changeNote(note, was) {
  putNote(note, was);
  state.undoers.push(() => putNote(was, note));
}

export async function writeOnEssay() {
  const was = essay().note ?? "";
  const box = noteBox(was, { rows: 6, autofocus: true });
  const answer = await ask(say("essayNote"), field(say("essayNoteHint"), box), { submit: say("save") });
  const note = box.value.toWellFormed().trim();
  if (answer && note !== was) changeNote(note, was);
}

/** @param {import("../saving/outbox.js").Refused} change A decision or note that another tab forestalled. */
export async function insist(change) {
  await openAssignment(change.assignment, change.firstVersion);
  if (state.essay?.id === change.essay && change.mark === undefined) return changeNote(change.body.note, essay().note ?? "");
  const mark = state.essay?.id === change.essay && essay().marks.find(({ id }) => id === change.mark);
  if (!mark) throw new Error(say("replacedElsewhere"));
  await decide(change.body, mark);
  pick(mark.id);
}

export async function addMark() {
  const span = selection();
  if (!span) return tell(say("selectFirst"));
  const answer = await editMark(say("addMark"), { ...span, type: typesFor(span)[0] });
  if (!answer) return;
  const id = saveMark(place(named(span, answer)), { ...span, ...answer });
  showUnsent();
  pick(id);
  const mark = currentMark();
  if (mark) state.undoers.push(() => putBack(mark, { status: "dismissed" }));
}

export async function undo() {
  if (state.undoers.length === 0) return tell(say("nothingToUndo"));
  await state.undoers.at(-1)?.();
  state.undoers.pop();
}

/** The selected characters, or else the whole words at the cursor or the current mark. */
async function proposedTerm() {
  const selected = selection();
  const { start, end } = selected ?? currentMark()?.flag ?? { start: 0, end: 0 };
  if (selected && start < end) {
    const characters = Array.from(essay().text ?? "").slice(start, end).join("");
    return characters.replace(/\s+/g, " ").replace(/\p{C}/gu, "");
  }
  // With no answer, the teacher can still type the term.
  const path = `/essays/${essay().id}/term?start=${start}&end=${end}`;
  return api("GET", path).then(({ term }) => term, () => "");
}

export async function neverMark() {
  const terms = await askForTerm(await proposedTerm());
  if (terms) await settle(() => changeIgnoreList({ add: terms }), () => changeIgnoreList({ remove: terms }));
}

/** @param {number} step */
export async function moveToEssay(step) {
  const all = essays();
  const next = all[all.findIndex(({ id }) => id === state.essay?.id) + step];
  if (next) await openEssay(next.id);
}

/** @param {boolean} reviewed */
function setReviewed(reviewed) {
  saveReviewed(place(say(reviewed ? "finish" : "reopen")), reviewed);
  showUnsent();
}

export async function finish() {
  // The second of two presses would finish the next essay, unread.
  if (performance.now() - finishedAt < MILLISECONDS_OF_A_DOUBLE_PRESS) return;
  if (essay().undecided > 0) await sendSoon();
  if (essay().undecided > 0) {
    pick(marks().find(isOpen)?.id ?? null);
    return tell(say("decideFirst"));
  }
  setReviewed(true);
  const all = essays();
  const next = onwardFrom(all, all.findIndex(({ id }) => id === essay().id))
    .find((each) => !each.reviewed && !isUnchecked(each));
  if (!next) return tell(say("allReviewed"));
  if (isLate()) return;
  await openEssay(next.id);
  finishedAt = performance.now();
}

export const unfinish = () => setReviewed(false);

export async function toggleCorrected() {
  await sendSoon();
  Object.assign(state, { showCorrected: !state.showCorrected, cursor: null, current: null });
}

export async function copyCorrected() {
  await requireSaved();
  await navigator.clipboard.writeText(essay().corrected);
  tell(say("copied"));
}

export async function deleteEssay() {
  const { id, name, first_version: first, versions } = essay();
  const question = say(versions.length > 1 ? "confirmVersions" : "confirmDelete", visible(name));
  if (!(await confirmDeletion(question))) return;
  await api("DELETE", `/essays/${id}`);
  forget("firstVersion", first);
  await openAssignment(state.assignment?.id);
}

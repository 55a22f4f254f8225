// The changes that can be made to an essay, and how it looks while they are on their way.
import { save, unsent } from "./outbox.js";

/** @typedef {{ assignment: number, essay: Essay, what: string }} Place */

/** @param {Mark} mark */
export const isOpen = (mark) => mark.decision.status === "open" && !mark.ignored && !mark.overruled;

/**
 * @param {Place} place
 * @param {string} method
 * @param {string} path
 * @param {object} body
 * @param {number} [mark]
 */
function change({ assignment, essay, what }, method, path, body, mark) {
  const owners = { assignment, essay: essay.id, firstVersion: essay.first_version, mark };
  save({ ...owners, what, method, path: `/essays/${essay.id}${path}`, body });
}

/**
 * @param {Place} place
 * @param {{ id: number, revision: string }} mark As the teacher saw it.
 * @param {Partial<Decision>} decision
 * @returns {string} The mark's revision from now on.
 */
export function saveDecision(place, { id, revision }, { status, correction = null, type = null }) {
  const body = { status, correction, type, revision, new_revision: crypto.randomUUID() };
  change(place, "PUT", `/marks/${id}`, body, id);
  return body.new_revision;
}

/**
 * @param {Place} place
 * @param {Span & { type: string, correction: string | null }} mark
 * @returns {number} Its id: the time, so that later marks come later, and a random part.
 */
export function saveMark(place, mark) {
  const id = Date.now() * 1000 + Math.floor(Math.random() * 1000);
  change(place, "POST", "/marks", { ...mark, id }, id);
  return id;
}

/** @type {(place: Place, reviewed: boolean) => void} */
export const saveReviewed = (place, reviewed) => change(place, "PUT", "/reviewed", { reviewed });

/**
 * @param {Essay} confirmed
 * @returns {Essay}
 */
export function withUnsent(confirmed) {
  const changes = unsent.all().filter(({ essay }) => essay === confirmed.id);
  if (changes.length === 0) return confirmed;
  const marks = new Map(confirmed.marks.map((mark) => [mark.id, mark]));
  let { reviewed } = confirmed;
  for (const { method, body, mark: id } of changes) {
    const mark = id === undefined ? undefined : marks.get(id);
    if (id === undefined) {
      reviewed = body.reviewed;
    } else if (method === "POST") {
      marks.set(id, mark ?? ownMark(body));
    } else if (mark && mark.revision === body.revision) {
      const { status, correction, type } = body;
      const kind = type && type !== mark.flag.type ? type : mark.kind;
      const point = correction === null || correction === mark.flag.suggestions[0] ? mark.point : null;
      const decision = { status, correction, type };
      marks.set(id, { ...mark, kind, point, decision, revision: body.new_revision });
    }
  }
  const open = [...marks.values()].filter(isOpen);
  return {
    ...confirmed,
    marks: [...marks.values()],
    undecided: open.length,
    held_back: open.filter(({ flag }) => !flag.sure).length,
    reviewed: reviewed && open.length === 0,
  };
}

/**
 * @param {Span & { id: number, type: string, correction: string | null }} given
 * @returns {Mark}
 */
function ownMark({ id, start, end, type, correction }) {
  return {
    id, revision: "", kind: type, point: null, added: true, ignored: false, overruled: false,
    flag: { start, end, type, confidence: null, suggestions: [], label: null, sure: true },
    decision: { status: "accepted", correction, type },
  };
}

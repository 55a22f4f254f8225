// Whose essay it is: renaming its student, moving it to another, and merging two students.
import { api } from "../base/api.js";
import { el, visible } from "../base/dom.js";
import { ask } from "../base/modal.js";
import { catchUp, essays, state } from "../base/state.js";
import { say } from "../base/words.js";

/** @param {number} except */
function otherStudents(except) {
  const others = essays().filter((essay) => essay.student_id !== except);
  const firsts = [...Map.groupBy(others, (essay) => essay.student_id).values()].map(([first]) => first);
  const namesakes = Map.groupBy([...firsts, state.essay], (essay) => essay?.student);
  return firsts.map(({ student, student_id: value, name }) => {
    const ambiguous = (namesakes.get(student)?.length ?? 0) > 1;
    return el("option", { value }, visible(ambiguous ? `${student} · ${name}` : student));
  });
}

/**
 * One thing to do. Using its control chooses it.
 * @param {string} value
 * @param {string} label
 * @param {HTMLElement} control
 */
function choice(value, label, control) {
  const radio = el("input", { type: "radio", name: "action", value, checked: value === "rename" });
  control.ariaLabel = label;
  control.addEventListener("input", () => (radio.checked = true));
  control.addEventListener("pointerdown", () => (radio.checked = true));
  return el("div", { class: "field" }, el("label", {}, radio, label), control);
}

export async function editStudent() {
  if (!state.essay) return;
  const { id, student, student_id: studentId } = state.essay;
  const hasOthers = otherStudents(studentId).length > 0;
  /** @type {Record<string, (value: string) => Promise<unknown>>} */
  const actions = {
    rename: (name) => api("PUT", `/students/${studentId}`, { name, was: student }),
    move: (to) => api("PUT", `/essays/${id}/student`, { id: Number(to) }),
    separate: (name) => api("PUT", `/essays/${id}/student`, { name }),
    merge: (into) => api("POST", `/students/${studentId}/merge`, { into: Number(into) }),
  };
  const box = el("input", { name: "rename", value: student, maxlength: 200, autofocus: true });
  box.select();
  /** @param {string} name */
  const menu = (name) => el("select", { name }, otherStudents(studentId));
  await ask(say("student"), [
    choice("rename", say("renameStudent"), box),
    hasOthers && choice("move", say("moveEssay"), menu("move")),
    choice("separate", say("moveToNew"), el("input", { name: "separate", maxlength: 200 })),
    hasOthers && choice("merge", say("mergeStudent", visible(student)), menu("merge")),
  ], {
    submit: say("save"),
    check: async (answer) => {
      const action = String(answer.get("action"));
      const value = String(answer.get(action)).trim();
      if (!value) throw new Error(say("nameNeeded"));
      await actions[action](value);
      return true;
    },
  });
  await catchUp();
}

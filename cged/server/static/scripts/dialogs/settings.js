// The dialog for what is stored: an assignment's name, and deletion.
import { clearForgottenDraft } from "../adding/draft.js";
import { api } from "../base/api.js";
import { button, el, visible } from "../base/dom.js";
import { clearMessages } from "../base/messages.js";
import { ask, confirmDeletion, field } from "../base/modal.js";
import { catchUp, openAssignment, state } from "../base/state.js";
import { say } from "../base/words.js";
import { forget, forgetEverything } from "../saving/kept.js";

/**
 * @param {string} question
 * @param {string} path
 * @param {() => void} forgetUnsent
 */
async function erase(question, path, forgetUnsent) {
  if (!(await confirmDeletion(question))) return;
  await api("DELETE", path, undefined, { slow: true });
  forgetUnsent();
  clearForgottenDraft();
  clearMessages();
  await openAssignment();
}

export async function manage() {
  const { assignment, about } = state;
  /** @type {() => Promise<unknown>} */
  let next = catchUp;
  /** @type {(word: string, ...what: Parameters<typeof erase>) => Element} */
  const deleter = (word, ...what) => button(say(word), () => {
    next = () => erase(...what);
    document.querySelector("dialog")?.close();
  }, { id: word, class: "danger" });

  await ask(say("manage"), [
    assignment && field(say("assignmentName"),
      el("input", { name: "name", value: assignment.name, maxlength: 200, required: true })),
    about.stored_in && el("p", { class: "soft" }, say("storedIn"), " ", el("code", {}, about.stored_in)),
    el("div", { class: "row" },
      assignment && deleter("deleteAssignment", say("confirmDelete", visible(assignment.name)),
        `/assignments/${assignment.id}`, () => forget("assignment", assignment.id)),
      deleter("deleteEverything", say("confirmEverything"), "/everything", forgetEverything)),
  ], {
    submit: assignment && say("rename"),
    check: async (answer) => {
      await api("PUT", `/assignments/${assignment?.id}`, { name: answer.get("name"), was: assignment?.name });
      return true;
    },
  });
  await next();
}

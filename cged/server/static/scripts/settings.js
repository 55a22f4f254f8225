// The dialogs for what is stored: the ignore list, an assignment's name, and deletion.
import { api } from "./api.js";
import { button, el, visible } from "./dom.js";
import { clearMessages } from "./messages.js";
import { ask, confirmDeletion, field } from "./modal.js";
import { saveIgnoreList } from "./review.js";
import { loadAssignment, openAssignment, state } from "./state.js";
import { say } from "./words.js";

export async function editIgnoreList() {
  const { terms } = await api("GET", "/ignore-list");
  const box = el("textarea", { name: "terms", rows: 10, lang: "zh-Hans", spellcheck: "false" }, terms.join("\n"));
  const answer = await ask(say("ignoreList"), field(say("ignoreNote"), box), { submit: say("save") });
  if (answer) await saveIgnoreList(answer.get("terms").split(/[\r\n\t，,、；;]+/));
}

export async function manage() {
  const { assignment, about } = state;
  let doomed = null;
  const deleter = (word, path, question) => button(say(word), ({ target }) => {
    doomed = { path, question };
    target.closest("dialog").close();
  }, { id: word, class: "danger" });

  const answer = await ask(say("manage"), [
    assignment && field(say("assignmentName"),
      el("input", { name: "name", value: assignment.name, maxlength: 200, required: true })),
    about.stored_in && el("p", { class: "soft" }, say("storedIn"), " ", el("code", {}, about.stored_in)),
    el("div", { class: "row" },
      assignment && deleter("deleteAssignment", `/assignments/${assignment.id}`,
        say("confirmDelete", visible(assignment.name))),
      deleter("deleteEverything", "/everything", say("confirmEverything"))),
  ], { submit: assignment && say("rename") });

  if (answer) {
    await api("PUT", `/assignments/${assignment.id}`, { name: answer.get("name") });
    await loadAssignment(assignment.id);
  } else if (doomed && (await confirmDeletion(doomed.question))) {
    await api("DELETE", doomed.path);
    clearMessages();
    await openAssignment(null);
  }
}

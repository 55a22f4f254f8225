import { button, el } from "./dom.js";
import { say } from "./words.js";

/**
 * Shows a dialog, and resolves to its FormData once submitted, or to null once cancelled.
 * With no `submit` label it has only a button to close it.
 */
export function ask(title, body, { submit, danger = false } = {}) {
  return new Promise((resolve) => {
    const finish = (answer) => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    const onsubmit = (event) => {
      event.preventDefault();
      finish(new FormData(event.target));
    };
    const dialog = el("dialog", { "aria-label": title, onclose: () => finish(null) },
      el("form", { onsubmit, autocomplete: "off" },
        el("h2", {}, title),
        body,
        el("footer", {},
          button(say(submit ? "cancel" : "close"), () => finish(null)),
          submit && el("button", { class: danger ? "primary danger" : "primary" }, submit))));
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function confirmDeletion(question) {
  return ask(question, el("p", {}, say("deleteNote")), { submit: say("delete"), danger: true });
}

export const field = (label, control) => el("label", { class: "field" }, label, control);

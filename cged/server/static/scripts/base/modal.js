import { button, el } from "./dom.js";
import { noteDialog, noteTyping } from "./typing.js";
import { say } from "./words.js";

/**
 * Shows a dialog, and resolves to its FormData once submitted, or to null once cancelled.
 * With no `submit` label it has only a button to close it. It stays open unless `check` agrees,
 * and shows what `check` throws.
 * @param {string} title
 * @param {import("./dom.js").Children} body
 * @param {{ submit?: string | null, danger?: boolean, check?: (answer: FormData) => Promise<boolean> }} options
 * @returns {Promise<FormData | null>}
 */
export function ask(title, body, { submit, danger = false, check } = {}) {
  return new Promise((resolve) => {
    let byKeyboard = false;
    let checking = false;
    /** @param {FormData | null} answer */
    const finish = (answer) => {
      if (!dialog.isConnected) return;
      dialog.close();
      dialog.remove();
      if (byKeyboard) noteTyping();
      resolve(answer);
    };
    /** @param {SubmitEvent} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      if (checking) return;
      const answer = new FormData(form, event.submitter);
      checking = true;
      dialog.ariaBusy = "true";
      failure.textContent = "";
      try {
        if (!check || (await check(answer))) finish(answer);
      } catch (error) {
        failure.textContent = /** @type {Error} */ (error).message;
      }
      checking = false;
      dialog.ariaBusy = "false";
    };
    const failure = el("p", { class: "danger", role: "alert" });
    const form = el("form", { onsubmit, autocomplete: "off" },
      el("h2", {}, title),
      body,
      failure,
      el("footer", {},
        button(say(submit ? "cancel" : "close"), () => finish(null)),
        submit && el("button", { class: danger ? "primary danger" : "primary" }, submit)));
    const dialog = el("dialog", {
      "aria-label": title,
      onclose: () => finish(null),
      onkeydown: () => (byKeyboard = true),
      onpointerdown: () => (byKeyboard = false),
    }, form);
    document.body.append(dialog);
    dialog.showModal();
    noteDialog();
  });
}

/** @param {string} question */
export function confirmDeletion(question) {
  return ask(question, el("p", {}, say("deleteNote")), { submit: say("delete"), danger: true });
}

/** @type {(label: string, control: Element) => Element} */
export const field = (label, control) => el("label", { class: "field" }, label, control);

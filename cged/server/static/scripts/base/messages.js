// @ts-nocheck
import { $, button, el } from "./dom.js";
import { say } from "./words.js";

const SECONDS_SHOWN = 5;

/** A "passing" message goes by itself; a "lasting" one or an "error" waits to be closed. */
export function tell(text, kind = "passing") {
  for (const old of [...$("messages").children]) {
    if (old.firstChild.textContent === text || old.matches(".passing")) old.remove();
  }
  const close = button("×", () => message.remove(), { "aria-label": say("close") });
  const message = el("div", { class: `message ${kind}` }, el("span", {}, text), close);
  $("messages").append(message);
  message.scrollIntoView({ block: "nearest" });
  if (kind === "passing") setTimeout(() => message.remove(), SECONDS_SHOWN * 1000);
}

export function clearErrors() {
  for (const message of $("messages").querySelectorAll(".error")) message.remove();
}

export function clearMessages() {
  $("messages").replaceChildren();
}

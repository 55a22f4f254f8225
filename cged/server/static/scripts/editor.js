// The dialog in which the teacher types a correction and picks a type.
import { el } from "./dom.js";
import { ask, field } from "./modal.js";
import { state, wording, written } from "./state.js";
import { say } from "./words.js";

const CONTEXT = 12;
const sorted = (text) => Array.from(text).sort().join("");

export function typesFor(start, end) {
  if (state.about.language === "en") return ["E"];
  return start === end ? ["M"] : ["S", "R", "W"];
}

/** Resolves to { type, correction }, or to null. */
export async function editMark(title, { start, end, type, correction }) {
  const original = written(start, end);
  const radios = typesFor(start, end).map((value) =>
    el("input", { type: "radio", name: "type", value, checked: value === type }));
  const input = el("input", {
    name: "correction", value: correction ?? "", maxlength: 2000, lang: "zh-Hans",
    spellcheck: "false", autofocus: true,
    onfocus: () => input.select(),
    oninput: () => {
      input.setCustomValidity(original && input.value === original ? say("unchanged") : "");
      // The same characters in another order are a change of word order.
      const implied = sorted(input.value) === sorted(original) ? "W" : "S";
      const radio = input.value && radios.find(({ value }) => value === implied);
      if (radio && (implied === "W" || type !== "W")) radio.checked = true;
    },
  });
  const onchange = (event) => {
    if (event.target.value !== "R") return;
    input.value = "";
    input.setCustomValidity("");
  };
  const answer = await ask(title, [
    el("p", { class: "excerpt", lang: "zh-Hans" },
      written(start - CONTEXT, start),
      el("mark", {}, original || "＿"),
      written(end, end + CONTEXT)),
    field(say(original ? "correction" : "insertion"), input),
    el("fieldset", { onchange },
      el("legend", {}, say("type")),
      radios.map((radio) => el("label", {}, radio, wording(radio.value).name))),
  ], { submit: say("save") });
  return answer && { type: answer.get("type"), correction: answer.get("correction") || null };
}

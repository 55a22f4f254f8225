// The list of marks beside the essay; the one in hand opens into a card.
import { $, button, el, fill, visible } from "./dom.js";
import * as review from "./review.js";
import { act, currentMark, isOpen, marks, state, typeOf, wordingOf, written } from "./state.js";
import { say } from "./words.js";

const CONTEXT = 6;
const action = (text, run, options) => button(text, () => act(run), options);
const chinese = (tag, attributes, ...children) => el(tag, { lang: "zh-Hans", ...attributes }, children);
const badge = (mark) => el("span", { class: "badge" }, typeOf(mark));
const fixText = (fix) => (fix ? chinese("span", {}, visible(fix)) : el("i", {}, say("takeOut")));

function standing({ added, flag, decision }) {
  if (added) return say("yours");
  if (decision.status !== "open") return say(decision.status);
  if (flag.label?.endsWith("punctuation")) return say("byRule");
  return flag.confidence === null ? "" : say("confidence", Math.round(flag.confidence * 100));
}

function excerpt({ flag: { start, end } }, context) {
  return [
    written(start - context, start),
    el("mark", {}, written(start, end) || "＿"),
    written(end, end + context),
  ];
}

function row(mark) {
  const { status, correction } = mark.decision;
  return el("button", {
    class: `mark-row type-${typeOf(mark)} ${status}`, tabindex: -1,
    onclick: () => act(() => review.pick(mark.id)),
  },
  badge(mark),
  chinese("span", { class: "words" },
    excerpt(mark, correction ? 0 : 2), correction && ` → ${visible(correction)}`),
  el("small", {}, standing(mark)));
}

function card(mark) {
  const { name, explanation } = wordingOf(mark);
  const { flag: { start, end, suggestions }, decision: { status, correction } } = mark;
  const choice = (fix, i) => action(fixText(fix), () => review.acceptSuggestion(i), {
    key: String(i + 1), class: "choice", "aria-pressed": String(fix === correction),
  });
  const typed = correction !== null && !suggestions.includes(correction);
  const link = (word, run, key) => action(say(word), run, { key, class: "link" });
  return el("section", { class: `card type-${typeOf(mark)} ${status}` },
    el("header", {}, badge(mark), el("strong", {}, name), el("small", {}, standing(mark))),
    chinese("p", { class: "excerpt" }, excerpt(mark, CONTEXT)),
    el("p", { class: "soft" }, explanation),
    el("div", { class: "choices" },
      suggestions.map(choice),
      typed && action(fixText(correction), review.edit, { class: "choice", "aria-pressed": "true" }),
      isOpen(mark) && suggestions.length === 0 && el("small", {}, say("noSuggestion"))),
    el("div", { class: "verdicts" },
      status !== "accepted" && action(say("accept"), review.accept, { key: "A", class: "primary" }),
      status !== "dismissed" &&
        action(say(mark.added ? "remove" : "dismiss"), review.dismiss, { key: "D" }),
      action(say("edit"), review.edit, { key: "E" })),
    isOpen(mark)
      ? start < end && link("neverFlag", review.neverFlag, "I")
      : !mark.added && link("reopen", review.reopen));
}

function footer({ reviewed, undecided }) {
  return [
    !reviewed && undecided === 0 && marks().length > 0 && el("p", { class: "soft" }, say("allDecided")),
    el("div", { class: "verdicts" },
      action(say("addMark"), review.addMark, { key: "M" }),
      action(say("undo"), review.undo, { key: "U", disabled: state.undoers.length === 0 })),
    reviewed
      ? action(say("unfinish"), review.unfinish, { id: "unfinish" })
      : action(say("finish"), review.finish, {
        id: "finish", key: "F", class: "primary", disabled: undecided > 0,
      }),
  ];
}

export function drawPanel() {
  const { essay } = state;
  $("panel").hidden = !essay || Boolean(essay.reason);
  const all = marks();
  fill($("mark-list"),
    all.map((mark) => (mark.id === state.current ? card(mark) : row(mark))),
    all.length === 0 && el("p", { class: "soft empty" }, say("noFlags")));
  fill($("panel-footer"), essay && footer(essay));
  $("mark-list").querySelector(".card")?.scrollIntoView({ block: "nearest" });

  const mark = currentMark();
  const spoken = mark ? [wordingOf(mark).name, written(mark.flag.start, mark.flag.end), ...mark.flag.suggestions] : [];
  if ($("announcer").textContent !== spoken.join(", ")) $("announcer").textContent = spoken.join(", ");
}

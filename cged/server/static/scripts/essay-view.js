// The sheet of paper in the middle: the essay with its marks, or why it was not checked.
import { settleColumns } from "./adding.js";
import { drawCursor, selectedByMouse } from "./cursor.js";
import { $, button, el, fill, visible } from "./dom.js";
import { pick } from "./review.js";
import { causeOf, standing } from "./sidebar.js";
import { act, marks, state, typeOf, wordingOf, written } from "./state.js";
import { say } from "./words.js";

const width = ({ flag }) => flag.end - flag.start;
const classesOf = (mark) => `type-${typeOf(mark)} ${mark.decision.status}`;
let drawn = {};

function piece(start, end, covering) {
  const [innermost] = covering.toSorted((a, b) => width(a) - width(b));
  const struck = covering.some(({ decision }) => decision.correction !== null);
  return el("span", {
    "data-start": start,
    "data-marks": innermost && covering.map(({ id }) => id).join(" "),
    class: innermost && `mark ${classesOf(innermost)}${struck ? " struck" : ""}`,
    title: innermost && wordingOf(innermost).name,
  }, written(start, end));
}

/** A gap's sign, or an accepted correction. CSS draws it, so that it adds nothing to the text. */
function insertion(mark) {
  const { correction } = mark.decision;
  return (correction || width(mark) === 0) && el("span", {
    class: `${correction ? "fix" : "gap"} ${classesOf(mark)}`,
    "data-marks": mark.id,
    "data-fix": correction && visible(correction),
  });
}

/** Cuts the text wherever a mark starts or ends, since marks may overlap. */
function markedText() {
  const shown = marks().filter(({ decision }) => decision.status !== "dismissed");
  const [starting, ending] = ["start", "end"].map((edge) => {
    const groups = new Map(shown.map(({ flag }) => [flag[edge], []]));
    for (const mark of shown) groups.get(mark.flag[edge]).push(mark);
    return groups;
  });
  const cuts = [...new Set([0, state.characters.length, ...starting.keys(), ...ending.keys()])]
    .sort((a, b) => a - b);
  let covering = [];
  return cuts.map((cut, i) => {
    covering = [...covering, ...(starting.get(cut) ?? [])].filter(({ flag }) => flag.end > cut);
    return [
      ending.get(cut)?.map(insertion),
      i + 1 < cuts.length && piece(cut, cuts[i + 1], covering),
    ];
  });
}

function drawText() {
  const { essay, showCorrected, current } = state;
  // Redrawing would lose a selection in progress, so it waits for a change.
  if (drawn.essay !== essay || drawn.showCorrected !== showCorrected) {
    fill($("text"), showCorrected ? visible(essay.corrected) : markedText());
    drawn = { essay, showCorrected };
  }
  for (const node of $("text").querySelectorAll(".current")) node.classList.remove("current");
  const parts = $("text").querySelectorAll(`[data-marks~="${current}"]`);
  for (const node of parts) node.classList.add("current");
  if (!state.cursor) parts[0]?.scrollIntoView({ block: "nearest" });
  drawCursor();
}

export function drawEssay() {
  const { essay, showCorrected } = state;
  $("essay").hidden = !essay;
  if (!essay) return fill($("text"));
  $("essay-title").textContent = visible(essay.student);
  $("essay-facts").textContent = [
    essay.name !== essay.student && visible(essay.name),
    essay.text && say("characters", state.characters.filter((c) => c.trim()).length),
    standing(essay),
  ].filter(Boolean).join(" · ");

  $("unchecked").hidden = !essay.reason;
  fill($("unchecked"), essay.reason && [
    el("strong", {}, say("notChecked")),
    el("p", {}, causeOf(essay)),
    essay.columns.length > 0 &&
      button(say("chooseColumns"), () => settleColumns(essay), { class: "primary" }),
  ]);

  $("toggle-corrected").hidden = Boolean(essay.reason);
  $("toggle-corrected").ariaPressed = showCorrected;
  $("copy-text").hidden = $("corrected-note").hidden = !showCorrected;
  fill($("corrected-note"), say("correctedNote"), !essay.fully_corrected && [" ", say("partlyCorrected")]);
  $("paper").hidden = !essay.text?.trim();
  drawText();
}

/** A drag selects, a click on a mark takes it up, and any other click places the cursor. */
export function followMouse({ target }) {
  if (!state.essay || state.essay.reason || state.showCorrected) return;
  const cursor = selectedByMouse();
  const ids = target.dataset?.marks?.split(" ").map(Number);
  act(() => {
    if (cursor && cursor.anchor !== cursor.focus) state.cursor = cursor;
    else if (ids) pick(ids[(ids.indexOf(state.current) + 1) % ids.length]);
    else state.cursor = cursor;
  });
}

// The choice of assignment, and its list of essays.
import { $, el, fill, visible } from "./dom.js";
import { act, essays, openEssay, state } from "./state.js";
import { language, say } from "./words.js";

export function standing({ reason, reviewed, undecided }) {
  if (reason) return say("notChecked");
  if (reviewed) return say("reviewed");
  return undecided > 0 ? say("toDecide", undecided) : say("toRead");
}

export function causeOf({ causes, columns }) {
  return columns.length > 0 ? say("columnsUnclear") : visible(causes[language]);
}

function entry(essay, uses) {
  const { id, name, student, reason, reviewed, undecided } = essay;
  const count = el("span", { class: `count${reviewed ? " done" : ""}`, "aria-label": standing(essay) },
    reviewed ? "✓" : String(undecided));
  return el("button", {
    class: `entry${reason ? " unchecked" : ""}`,
    title: `${visible(name)} · ${standing(essay)}`,
    "aria-current": id === state.essay?.id && "true",
    tabindex: id === state.essay?.id ? 0 : -1,
    onclick: () => act(() => openEssay(id)),
  },
  el("span", { class: "name" }, visible(reason || uses.get(student) > 1 ? name : student)),
  reason ? el("small", {}, causeOf(essay)) : count);
}

export function drawSidebar() {
  const { assignment, assignments } = state;
  const option = ({ id, name }) =>
    el("option", { value: id, selected: id === (assignment?.id ?? "") }, visible(name));
  fill($("assignments"), [...assignments, { id: "", name: say("newAssignment") }].map(option));
  $("assignments").hidden = assignments.length === 0;

  const checked = essays().filter((essay) => !essay.reason);
  const unchecked = essays().filter((essay) => essay.reason);
  const done = checked.filter((essay) => essay.reviewed).length;
  $("sidebar").hidden = essays().length === 0;
  $("open-downloads").disabled = essays().length === 0;
  $("tally").textContent = say("tally", done, checked.length);
  $("tally-bar").value = done / (checked.length || 1);
  const heading = `${say("notChecked")} · ${unchecked.length}`;
  Object.assign($("to-unchecked"), {
    textContent: heading,
    hidden: unchecked.length === 0,
    onclick: () => act(() => openEssay(unchecked[0].id)),
  });
  const uses = new Map();
  for (const { student } of checked) uses.set(student, (uses.get(student) ?? 0) + 1);
  fill($("essay-list"),
    checked.map((essay) => entry(essay, uses)),
    unchecked.length > 0 && el("h2", {}, heading),
    unchecked.map((essay) => entry(essay, uses)));
  $("essay-list").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

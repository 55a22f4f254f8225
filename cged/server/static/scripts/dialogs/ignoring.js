// The ignore list. It changes a term at a time, and a new term first shows what it would hide.
import { api, messageOf } from "../base/api.js";
import { el, fill } from "../base/dom.js";
import { ask, field } from "../base/modal.js";
import { catchUp } from "../base/state.js";
import { say } from "../base/words.js";
import { quoted } from "../marking/quoting.js";
import { isLate, save, sendSoon, unsent } from "../saving/outbox.js";

const MILLISECONDS_AFTER_TYPING = 250;

/** @param {string} typed */
const termsIn = (typed) => typed.split(/[\r\n\t，,、；;]+/).map((term) => term.trim()).filter(Boolean);

/** @param {{ add?: string[], remove?: string[] }} change */
export async function changeIgnoreList({ add = [], remove = [] }) {
  if (add.length + remove.length === 0) return;
  const what = `${say("ignoreList")}: ${[...add, ...remove].join(say("listComma"))}`;
  save({ method: "PATCH", path: "/ignore-list", body: { add, remove }, what });
  await sendSoon();
  if (!isLate()) await catchUp();
}

/**
 * Asks for terms in `box`, and shows what the new ones would hide as they are typed.
 * @param {string} title
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {() => string[]} wanted The terms to add.
 * @returns {Promise<string[] | null>} Those of them that are not on the list yet.
 */
async function askForTerms(title, label, box, wanted) {
  const view = el("div", { class: "preview", role: "status" });
  let shown = { terms: "", fresh: /** @type {string[]} */ ([]) };
  let timer = 0;

  /** Resolves to whether there is anything that the teacher should look at first. */
  async function preview() {
    const terms = wanted();
    let [fresh, matters] = [terms, true];
    /** @type {import("../base/dom.js").Children} */
    let content;
    try {
      /** @type {Preview} */
      const found = await api("POST", "/ignore-list/preview", { terms });
      [fresh, matters, content] = [found.new_terms, found.marks > 1, terms.length > 0 && describe(found)];
    } catch (error) {
      content = el("p", { class: "danger" }, messageOf(error));
    }
    if (terms.join() !== wanted().join()) return true;
    fill(view, content);
    shown = { terms: terms.join(), fresh };
    return matters;
  }

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(preview, MILLISECONDS_AFTER_TYPING);
  });
  if (wanted().length > 0) void preview();
  const check = async () => shown.terms === wanted().join() || !(await preview());
  const answer = await ask(title, [field(label, box), view], { submit: say("save"), check });
  clearTimeout(timer);
  return answer && shown.fresh;
}

/** @param {Preview} preview */
function describe({ marks, essays, examples }) {
  return [
    el("p", {}, marks > 0 ? say("wouldHide", marks, essays) : say("wouldHideNothing")),
    examples.map((example) => el("p", {}, quoted(example))),
  ];
}

/** @param {string} proposed */
export function askForTerm(proposed) {
  const box = el("input", { name: "term", value: proposed, maxlength: 200, lang: "zh-Hans", required: true });
  return askForTerms(say("neverMark"), say("termToIgnore"), box, () => termsIn(box.value));
}

export async function editIgnoreList() {
  await sendSoon();
  /** @type {Set<string>} */
  const before = new Set((await api("GET", "/ignore-list")).terms);
  for (const { body } of unsent.all()) {
    for (const term of body.add ?? []) before.add(term);
    for (const term of body.remove ?? []) before.delete(term);
  }
  const box = el("textarea", { name: "terms", rows: 8, lang: "zh-Hans", spellcheck: "false" });
  box.value = [...before].map((term) => `${term}\n`).join("");
  // A term that a script added may hold a comma, and must not be split unless it is edited.
  const typed = () => box.value.split("\n").flatMap((line) => (before.has(line) ? [line] : termsIn(line)));
  const add = await askForTerms(say("ignoreList"), say("ignoreNote"), box, () => typed().filter((term) => !before.has(term)));
  const after = new Set(typed());
  if (add) await changeIgnoreList({ add, remove: [...before].filter((term) => !after.has(term)) });
}

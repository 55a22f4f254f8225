// Accepting marks in every essay of the assignment, once the teacher has seen which.
import { api } from "../base/api.js";
import { el, visible } from "../base/dom.js";
import { tell } from "../base/messages.js";
import { ask } from "../base/modal.js";
import { catchUp, currentMark, marks, state } from "../base/state.js";
import { say } from "../base/words.js";
import { isOpen } from "../saving/changes.js";
import { isLate, requireSaved, save, sendSoon } from "../saving/outbox.js";
import { quoted } from "./quoting.js";
import { pick } from "./review.js";

/**
 * @param {string} what
 * @param {Decision["status"]} status
 * @param {Choice[]} choices
 * @returns {Promise<string>} The marks' revision from now on.
 */
async function decideAll(what, status, choices) {
  const [assignment, inHand] = [state.assignment?.id, state.current];
  const body = { status, marks: choices, new_revision: crypto.randomUUID() };
  pick(null);
  save({ assignment, what, method: "POST", path: `/assignments/${assignment}/decisions`, body });
  await sendSoon();
  if (!isLate()) {
    await catchUp();
    const open = marks().filter(isOpen);
    pick((open.find(({ id }) => id === inHand) ?? open[0])?.id ?? null);
  }
  return body.new_revision;
}

/**
 * @param {string} title
 * @param {string} path
 */
async function offer(title, path) {
  await requireSaved();
  /** @type {Candidate[]} */
  const candidates = await api("GET", path);
  if (candidates.length === 0) return tell(say("noneLikeIt"));
  const answer = await ask(title, [
    el("p", { class: "soft" }, say(candidates.every(({ advised }) => advised) ? "untick" : "tickOthers")),
    el("div", { class: "listing" }, candidates.map((each, value) => el("label", { class: "listed" },
      el("input", { type: "checkbox", name: "chosen", value, checked: each.advised }),
      quoted(each, each.correction),
      el("small", {}, visible(each.student))))),
  ], { submit: say("accept") });
  const chosen = (answer?.getAll("chosen") ?? [])
    .map((index) => candidates[Number(index)])
    .map(({ essay, mark, revision, correction }) => ({ essay, mark, revision, correction }));
  if (chosen.length === 0) return;
  const revision = await decideAll(title, "accepted", chosen);
  state.undoers.push(() => decideAll(`${say("undo")}: ${title}`, "open", chosen.map((each) => ({ ...each, revision }))));
  tell(say("acceptedMany", chosen.length));
}

export const acceptSureInClass = () => offer(say("sureInClassTitle"), `/assignments/${state.assignment?.id}/sure-marks`);

export async function acceptAlike() {
  const mark = currentMark();
  if (mark) await offer(say("alikeInClassTitle"), `/essays/${state.essay?.id}/marks/${mark.id}/alike`);
}

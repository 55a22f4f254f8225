// A mark away from its essay.
import { el, visible } from "../base/dom.js";
import { say } from "../base/words.js";

/**
 * @param {Excerpt} excerpt
 * @param {string | null} [fix]
 */
export function quoted({ before, marked, after }, fix = null) {
  return el("span", { class: "quoted", lang: "zh-Hans" },
    visible(before), el("mark", {}, visible(marked) || "＿"), visible(after),
    fix !== null && el("span", { class: "mended" }, `→ ${visible(fix) || say("takeOut")}`));
}

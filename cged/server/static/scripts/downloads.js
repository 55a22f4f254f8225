import { request } from "./api.js";
import { el } from "./dom.js";
import { ask } from "./modal.js";
import { essays, state } from "./state.js";
import { language, say } from "./words.js";

const SECONDS_TO_SAVE = 60;

async function save(kind, anonymous) {
  const query = new URLSearchParams({ lang: language, anonymous });
  const response = await request("GET", `/assignments/${state.assignment.id}/downloads/${kind}?${query}`);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SECONDS_TO_SAVE * 1000);
}

export function showDownloads() {
  const reviewed = essays().filter((essay) => essay.reviewed).length;
  const undecided = essays().reduce((sum, essay) => sum + essay.undecided, 0);
  const noneChecked = essays().every((essay) => essay.reason);
  const anonymous = el("input", { type: "checkbox", name: "anonymous" });
  const failure = el("p", { class: "danger", role: "alert" });

  const choice = (kind, title, note, disabled) => {
    const onclick = async () => {
      node.ariaBusy = true;
      failure.textContent = "";
      await save(kind, anonymous.checked).catch((error) => (failure.textContent = error.message));
      node.ariaBusy = false;
    };
    const node = el("button", { type: "button", "data-kind": kind, disabled, onclick },
      el("strong", {}, say(title)), el("small", {}, note));
    return node;
  };
  return ask(say("download"), [
    undecided > 0 && el("p", { class: "notice" }, say("undecidedNote", undecided)),
    el("label", {}, anonymous, say("anonymous")),
    el("div", { class: "downloads" },
      choice("report", "classReport", say("classReportNote")),
      choice("workbook", "workbook", say("workbookNote")),
      choice("word-copies", "wordCopies", say("wordCopiesNote"), noneChecked),
      choice("page-copies", "pageCopies", say("pageCopiesNote"), noneChecked),
      choice("corrected", "correctedText", say("correctedNoteAll"), noneChecked),
      state.about.language === "zh" &&
        choice("training", "training", say("trainingNote", reviewed), reviewed === 0)),
    failure,
  ]);
}

// Connects the page's controls to what they do, and draws the page after each change.
import { addFiles, addPasted, drawAdding } from "./adding.js";
import { api } from "./api.js";
import { drawCursor } from "./cursor.js";
import { $ } from "./dom.js";
import { showDownloads } from "./downloads.js";
import { fromChooser, fromDrop } from "./dropped.js";
import { drawEssay, followMouse } from "./essay-view.js";
import { onKey, showKeys } from "./keys.js";
import { tell } from "./messages.js";
import { drawPanel } from "./panel.js";
import * as review from "./review.js";
import { editIgnoreList, manage } from "./settings.js";
import { drawSidebar } from "./sidebar.js";
import { act, loadAssignment, openAssignment, openEssay, state } from "./state.js";
import { switchLanguage, translatePage } from "./words.js";

const BUTTONS = {
  "open-ignore": editIgnoreList,
  "open-manage": manage,
  "open-help": showKeys,
  "open-downloads": showDownloads,
  "open-adding": () => openEssay(null),
  "toggle-corrected": review.toggleCorrected,
  "copy-text": review.copyCorrected,
  "delete-essay": review.deleteEssay,
  "mark-here": review.addMark,
  language: () => {
    switchLanguage();
    translatePage();
  },
};
for (const [id, action] of Object.entries(BUTTONS)) $(id).onclick = () => act(action);

$("assignments").onchange = ({ target }) => {
  const id = Number(target.value);
  target.blur();
  act(() => openAssignment(id));
};

for (const [opener, input] of [["choose-files", "files"], ["choose-folder", "folder"]]) {
  $(opener).onclick = () => $(input).click();
  $(input).onchange = ({ target }) => {
    addFiles(fromChooser(target.files));
    target.value = "";
  };
}
$("paste").onsubmit = (event) => {
  event.preventDefault();
  document.activeElement.blur();
  addPasted();
};
$("paste-text").onkeydown = ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) $("paste").requestSubmit();
};

const carriesFiles = (event) =>
  event.dataTransfer.types.includes("Files") && event.target.type !== "file";
document.ondragover = (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  $("drop-veil").hidden = false;
};
document.ondragleave = () => ($("drop-veil").hidden = true);
document.ondrop = (event) => {
  $("drop-veil").hidden = true;
  if (!carriesFiles(event)) return;
  event.preventDefault();
  fromDrop(event.dataTransfer).then(addFiles, (error) => tell(error.message, "error"));
};

$("text").onmousedown = () => addEventListener("mouseup", followMouse, { once: true });
addEventListener("keydown", onKey);
addEventListener("resize", drawCursor);
addEventListener("beforeunload", (event) => $("progress").hidden || event.preventDefault());

document.addEventListener("statechange", () => {
  drawSidebar();
  drawAdding();
  drawPanel();
  drawEssay();
});

translatePage();
act(async () => {
  state.about = await api("GET", "/about");
  $("unsaved").hidden = Boolean(state.about.stored_in);
  const [assignment, essay] = location.hash.slice(1).split("/").map(Number);
  await loadAssignment(assignment);
  await openAssignment((state.assignment ?? state.assignments[0])?.id, essay);
});

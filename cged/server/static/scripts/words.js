// Everything that the page says, as [English, Chinese].
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export const WORDS = {
  otherLanguage: ["中文", "English"],
  assignment: ["Assignment", "作业"],
  newAssignment: ["＋ New assignment", "＋ 新建作业"],
  datedName: [(day) => `Essays, ${day}`, (day) => `${day}的作文`],
  essays: ["Essays", "作文"],
  marks: ["Marks", "批注"],
  ignoreList: ["Ignore list", "忽略词表"],
  manage: ["Rename or delete", "重命名与删除"],
  keys: ["Keys", "快捷键"],
  download: ["Download", "下载"],
  unsaved: [
    "The data folder cannot be written, so your work lasts only until cged stops. Download what you need, or start cged with --data-dir.",
    "数据文件夹无法写入，cged 停止后批改记录就会消失。请及时下载，或在启动时用 --data-dir 另选文件夹。",
  ],
  offline: [
    "cged is not answering, so that was not saved. Start “cged serve” and try again.",
    "cged 没有响应，刚才的操作未保存。请运行“cged serve”后重试。",
  ],
  save: ["Save", "保存"],
  cancel: ["Cancel", "取消"],
  close: ["Close", "关闭"],
  delete: ["Delete", "删除"],

  welcome: ["Check your students’ essays", "批改学生的作文"],
  addTo: [(name) => `Add essays to “${name}”`, (name) => `向“${name}”添加作文`],
  addEssays: ["＋ Add essays", "＋ 添加作文"],
  promise: [
    "Essays never leave this computer. The marks are suggestions for you to judge, not grades.",
    "作文不会离开这台电脑。批注只是供您判断的建议，不是评分。",
  ],
  dropHere: ["Drop files, folders or ZIP archives here", "把文件、文件夹或 ZIP 压缩包拖到这里"],
  dropNow: ["Drop to check", "松开即可检查"],
  formats: ["Word, PDF, text, Excel, CSV, or a download from Moodle", "Word、PDF、文本、Excel、CSV，或 Moodle、问卷星导出的文件"],
  chooseFiles: ["Choose files", "选择文件"],
  chooseFolder: ["Choose a folder", "选择文件夹"],
  orPaste: ["Or paste one essay", "或者粘贴一篇作文"],
  studentName: ["Student’s name (optional)", "学生姓名（可不填）"],
  pastedName: ["Pasted essay", "粘贴的作文"],
  check: ["Check", "检查"],
  checking: [(name) => `Checking ${name}`, (name) => `正在检查 ${name}`],
  added: [(n) => `${count(n, "essay")} checked.`, (n) => `已检查 ${n} 篇作文。`],
  alreadyHere: [(n) => `${count(n, "essay")} already here, with your decisions kept.`, (n) => `${n} 篇已在列表中，批改记录保持不变。`],
  someUnchecked: [(n) => `${n} not checked: the list says why.`, (n) => `${n} 份未能检查，原因见列表。`],
  nothingFound: ["No essays were found there.", "没有找到作文。"],

  whichColumns: ["Which column holds the essays?", "作文在哪一列？"],
  essayColumn: ["Column of essays", "作文所在的列"],
  nameColumn: ["Column of names", "姓名所在的列"],
  howToRead: ["A file was misread? Say how to read the next ones", "文件读得不对？可以指定接下来的文件怎么读"],
  textFile: ["A text file is", "文本文件是"],
  oneEssay: ["one essay", "一篇作文"],
  essayALine: ["an essay a line", "每行一篇"],
  idAndText: ["an id and a text a line", "每行一个编号加一篇"],
  automatic: ["Find it for me", "自动识别"],
  chooseColumns: ["Choose the columns", "选择列"],
  chooseAgain: [(name) => `Choose ${name} again`, (name) => `请重新选择 ${name}`],
  columnsUnclear: ["It is not clear which column holds the essays.", "无法确定作文在哪一列。"],

  tally: [(done, all) => `${done} of ${all} reviewed`, (done, all) => `已批改 ${done} / ${all} 篇`],
  notChecked: ["Not checked", "未检查"],
  reviewed: ["Reviewed", "已批改"],
  toDecide: [(n) => `${count(n, "flag")} to decide`, (n) => `${n} 处待定`],
  toRead: ["To read", "待通读"],
  characters: [(n) => count(n, "character"), (n) => `${n} 字`],
  correctedText: ["Corrected text", "修改后的文本"],
  correctedNote: ["Only the corrections that you accepted are applied.", "这里只应用了您采纳的修改。"],
  partlyCorrected: [
    "Some accepted marks are not applied: they have no correction, or overlap another.",
    "部分已采纳的批注未能应用：它们没有给出改法，或与其他批注重叠。",
  ],
  copy: ["Copy", "复制"],
  copied: ["Copied.", "已复制。"],

  accept: ["Accept", "采纳"],
  dismiss: ["Dismiss", "排除"],
  edit: ["Edit", "改写"],
  reopen: ["Reopen", "重新判断"],
  remove: ["Remove", "移除"],
  neverFlag: ["Never flag this", "不再标记这个词"],
  termToIgnore: [
    "The whole name or term. Nothing in it will be flagged, in any essay.",
    "请写出完整的人名或术语。所有作文中的这个词都不再标记。",
  ],
  accepted: ["Accepted", "已采纳"],
  dismissed: ["Dismissed", "已排除"],
  yours: ["Your mark", "您的批注"],
  confidence: [(p) => `${p}% likely`, (p) => `把握 ${p}%`],
  byRule: ["By rule", "规则"],
  takeOut: ["take it out", "删去"],
  noSuggestion: ["No suggestion: accept the mark alone, or type one.", "没有修改建议：可以只采纳批注，或自己改写。"],
  noFlags: [
    "Nothing was flagged. The model misses mistakes, so read the essay before you finish.",
    "没有发现问题。模型会有遗漏，请通读后再完成批改。",
  ],
  allDecided: ["No flags left. Did the model miss anything?", "没有待定的批注了。模型有遗漏吗？"],
  addMark: ["Add a mark", "添加批注"],
  editMark: ["Edit the mark", "改写批注"],
  selectFirst: [
    "Select the wrong words, or click where one is missing. By keyboard: ← → move, Shift selects.",
    "请先选中有误的字词，或点击缺字的位置。用键盘时：← → 移动，按住 Shift 选择。",
  ],
  undo: ["Undo", "撤销"],
  nothingToUndo: ["Nothing to undo in this essay.", "这篇作文没有可撤销的操作。"],
  finish: ["Finish this essay", "完成这篇"],
  unfinish: ["Reviewed ✓ Reopen", "已批改 ✓ 重新打开"],
  decideFirst: ["Accept or dismiss every flag first.", "请先采纳或排除所有待定的批注。"],
  allReviewed: ["Every essay is reviewed.", "所有作文都已批改完。"],
  type: ["Type", "类型"],
  correction: ["It should read (optional)", "应改为（可不填）"],
  insertion: ["What is missing (optional)", "应补上（可不填）"],
  unchanged: ["That is what the student wrote.", "这和原文相同。"],

  classReport: ["Class report", "全班报告"],
  classReportNote: ["One page: charts, common mistakes and every essay.", "一个网页：图表、常见偏误和每篇作文。"],
  workbook: ["Workbook", "Excel 工作簿"],
  workbookNote: ["A row for each mistake, and one for each student.", "每处偏误一行，每名学生一行。"],
  wordCopies: ["Students’ copies, in Word", "发还学生的 Word 文档"],
  wordCopiesNote: ["A file for each essay, with the marks as comments.", "每篇一个文件，附有批注。"],
  pageCopies: ["Students’ copies, as web pages", "发还学生的网页"],
  pageCopiesNote: ["A page for each essay, ready to print.", "每篇一个网页，可直接打印。"],
  correctedNoteAll: ["Each essay with the corrections that you accepted.", "每篇作文，只应用您采纳的修改。"],
  training: ["Training data", "训练数据"],
  trainingNote: [
    (n) => `CGED XML for “cged train”, of finished essays only: ${n} so far.`,
    (n) => `供“cged train”使用的 CGED XML，只含已完成批改的作文：目前 ${n} 篇。`,
  ],
  anonymous: ["Leave names out of the class report and workbook", "在全班报告和工作簿中隐去姓名"],
  undecidedNote: [
    (n) => `Reports and copies will also show the ${count(n, "flag")} that you have not decided.`,
    (n) => `还有 ${n} 处批注待定，它们也会出现在报告和发还学生的文件中。`,
  ],

  ignoreNote: [
    "Names and terms never to flag, one a line. The list applies to every assignment.",
    "不需要标记的人名和术语，每行一个。对所有作业都有效。",
  ],
  assignmentName: ["Name of this assignment", "这次作业的名称"],
  rename: ["Rename", "重命名"],
  storedIn: ["Essays and your decisions are kept on this computer, in", "作文和批改记录保存在这台电脑上："],
  deleteAssignment: ["Delete this assignment", "删除这次作业"],
  deleteEverything: ["Delete everything", "删除全部数据"],
  confirmDelete: [(name) => `Delete “${name}”?`, (name) => `删除“${name}”？`],
  confirmEverything: ["Delete every assignment and the ignore list?", "删除所有作业和忽略词表？"],
  deleteNote: [
    "cged’s copy and your decisions are erased for good. Your own files are not touched.",
    "cged 保存的副本和批改记录将被永久清除，您自己的文件不受影响。",
  ],

  keyMove: ["Next or previous mark", "下一处、上一处批注"],
  keyChoose: ["Accept with that suggestion", "采纳对应的建议"],
  keyEdit: ["Accept with a correction that you type", "自己改写后采纳"],
  keyCursor: ["Move the cursor; Shift selects; Alt or Ctrl jumps a clause", "移动光标；Shift 选择；Alt 或 Ctrl 跳过一个分句"],
  keyEssays: ["Next or previous essay", "下一篇、上一篇作文"],
  keyFinish: ["Finish, and go to the next essay", "完成这篇，转到下一篇"],
  apiDocs: ["API reference", "API 文档"],
};

const preferred = localStorage.getItem("language") ?? navigator.language;
export let language = preferred.startsWith("zh") ? "zh" : "en";

export function say(key, ...values) {
  const word = WORDS[key][language === "zh" ? 1 : 0];
  return typeof word === "function" ? word(...values) : word;
}

export function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  localStorage.setItem("language", language);
}

export function translatePage() {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = say(node.dataset.word);
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = say(node.dataset.label);
    if (node instanceof HTMLInputElement) node.placeholder = node.ariaLabel;
  }
}

"""Why an essay was not checked, in the report's language."""

from __future__ import annotations

import re

from cged.annotation import Document

_CLAUSE = re.compile(r"[^;: ][^;:]*")
_NUMBER = re.compile(r"\d+(?:,\d{3})*")
# The clauses of the causes that teachers meet. A rarer one stays in English.
_CHINESE = {
    "it has not been diagnosed": "尚未诊断",
    "empty": "内容为空",
    "nothing was submitted": "未提交作文",
    "the text is empty": "内容为空",
    "there is no Chinese in the text": "文中没有中文",
    "there is no English in the text": "文中没有英文",
    "the text is Japanese": "这是日文",
    "the text is Korean": "这是韩文",
    "a picture or scan, with no text to read": "图片或扫描件，没有可读取的文字",
    "an old Word file (.doc)": "旧版 Word 文件（.doc）",
    "a WPS file": "WPS 文件",
    "a Rich Text file": "RTF 文件",
    "an OpenDocument text": "OpenDocument 文档",
    "a Pages file": "Pages 文稿",
    "a presentation": "演示文稿",
    "a recording": "录音或录像",
    "a link, not the essay": "这是链接，不是作文",
    "an archive other than ZIP": "不是 ZIP 格式的压缩包",
    "an archive with no files in it": "压缩包是空的",
    "not a text file": "不是文本文件",
    "protected by a password": "设有密码",
    "damaged or incomplete": "文件损坏或不完整",
    "damaged, or nested too deeply": "文件损坏或结构过于复杂",
    "damaged, or not really a .docx file": "文件损坏，或者不是 .docx 文件",
    "damaged, or not really a .pdf file": "文件损坏，或者不是 .pdf 文件",
    "a damaged PDF, or too complex a one": "PDF 损坏或过于复杂",
    "a damaged workbook": "工作簿损坏",
    "no such file or folder": "找不到该文件或文件夹",
    "cannot be read": "无法读取",
    "line {}": "第 {} 行",
    "larger than the limit of {} MB": "超过 {} MB 的上限",
    "several columns may hold the essays": "有好几列都可能是作文",
    "no column of essays": "找不到作文所在的列",
    "ask for the typed text": "请学生提交电子文本",
    "save it as .docx": "请另存为 .docx",
    "export it as .docx": "请导出为 .docx",
    "download the essay as .docx": "请把作文下载为 .docx",
    "save it as .docx or .txt": "请另存为 .docx 或 .txt",
    "save its text as .docx or .txt": "请把其中的文字另存为 .docx 或 .txt",
    "save it as UTF-{} text": "请另存为 UTF-{} 文本",
    "save it without one": "请取消密码后再保存",
    "save it again": "请重新保存",
    "save or download it again": "请重新保存或下载",
    "open it and save it again": "请打开后重新保存",
    "open it and save it as .xlsx": "请打开后另存为 .xlsx",
    "export it again, or save it as .docx": "请重新导出，或另存为 .docx",
    "unpack it first": "请先解压",
    "unpack the archive first": "请先解压",
    "split it": "请拆分文件",
}


def cause(document: Document, lang: str) -> str:
    reason = document.reason or "it has not been diagnosed"
    if lang != "zh":
        return reason
    chinese = _CLAUSE.sub(lambda clause: _in_chinese(clause[0]) or clause[0], reason)
    return chinese.replace("; ", "；").replace(": ", "：")


def is_stock(reason: str) -> bool:
    """Whether it is all fixed wording, and so quotes nothing of the user's."""
    return all(map(_in_chinese, _CLAUSE.findall(reason)))


def _in_chinese(clause: str) -> str | None:
    wording = None if "{" in clause else _CHINESE.get(_NUMBER.sub("{}", clause))
    return wording and wording.format(*_NUMBER.findall(clause))

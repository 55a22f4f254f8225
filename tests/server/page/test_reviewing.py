"""The page, in Chromium."""

import re
from urllib.parse import urlsplit

import pytest

from cged.formats.corpus import read_corpus
from cged.server.app import STATIC
from tests.browser import browser  # noqa: F401
from tests.intake.essay_files import zipped
from tests.server.support import AMBIGUOUS_SHEET, CORRECTED, ESSAY, TOKEN, serving

selenium = pytest.importorskip("selenium.webdriver")
Keys = selenium.Keys
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait

BOX_OF_CHARACTER = """
const walker = document.createTreeWalker(document.getElementById("text"), NodeFilter.SHOW_TEXT);
while (!walker.nextNode().data.includes(arguments[0]));
const range = document.createRange(), at = walker.currentNode.data.indexOf(arguments[0]);
range.setStart(walker.currentNode, at);
range.setEnd(walker.currentNode, at + arguments[0].length);
return range.getBoundingClientRect().toJSON();
"""


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(f"{address}?token={TOKEN}")
        self.wait("body[aria-busy=false]")

    def until(self, condition):
        return WebDriverWait(self.driver, 30, 0.02).until(lambda _: condition())

    def wait(self, selector):
        return self.until(lambda: self.driver.find_elements("css selector", selector))[0]

    def settle(self):
        self.wait("body[aria-busy=false]:has(#progress[hidden]), dialog[open]")

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((n) => n.textContent)"
        return self.driver.execute_script(script, selector)

    def click(self, selector):
        self.wait(selector).click()
        self.settle()

    def press(self, *keys, holding=None):
        chain = selenium.ActionChains(self.driver)
        if holding:
            chain.key_down(holding)
        chain.send_keys(*keys)
        (chain.key_up(holding) if holding else chain).perform()
        self.settle()

    def paste(self, text, name=""):
        # The driver cannot type astral characters.
        for field, value in (("#paste-text", text), ("#paste-name", name)):
            self.driver.execute_script("arguments[0].value = arguments[1]", self.wait(field), value)
        self.click("#paste button")
        self.wait("#essay:not([hidden])")
        self.settle()

    def drop(self, *paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            event = {"type": step, "x": 500, "y": 300, "data": data}
            self.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)
        self.wait(".message")
        self.settle()

    def drag_over(self, characters):
        box = self.driver.execute_script(BOX_OF_CHARACTER, characters)
        y = box["top"] + box["height"] / 2
        for step, x in (("Pressed", "left"), ("Moved", "right"), ("Released", "right")):
            event = {"type": f"mouse{step}", "x": box[x], "y": y, "button": "left", "clickCount": 1}
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        self.settle()


@pytest.fixture
def page(browser, address):  # noqa: F811
    page = Page(browser)
    page.open(address)
    yield page
    fetched = browser.execute_script("return performance.getEntriesByType('resource')")
    assert {urlsplit(entry["name"]).hostname for entry in fetched} == {"127.0.0.1"}
    browser.execute_script("localStorage.clear()")
    assert [line for line in browser.get_log("browser") if line["source"] != "network"] == []


def test_an_essay_is_reviewed_by_keyboard_and_downloaded(page, tmp_path):
    page.paste(ESSAY)
    assert page.texts("#text") == [ESSAY]
    assert page.texts("#text .mark") == ["了", "个", "学习在图书馆"]
    page.press("f")
    assert "every flag" in page.texts(".message")[0]
    page.press("ad2")
    page.press("e")
    page.press("在图书馆看书", Keys.ENTER)
    page.press("c")
    assert page.texts("#text") == ["😀𠮷我吃了饭。我朋友买了一些书。他在图书馆看书。"]
    page.press("uuu11a", "c")
    assert page.texts("#text") == [CORRECTED]
    page.press("f")
    assert page.texts("#tally") == ["1 of 1 reviewed"]

    behaviour = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    page.click("#open-downloads")
    page.click("[data-kind=training]")
    (unit,) = read_corpus(page.until(lambda: list(tmp_path.glob("*reviewed.xml")))[0])
    assert unit.corrections == (CORRECTED,)


def test_added_marks_land_on_the_right_characters(page):
    page.paste("😀𠮷我很喜欢，𠮷他高兴很。")
    page.press(Keys.ARROW_RIGHT * 3)
    page.press(Keys.ARROW_RIGHT, holding=Keys.SHIFT)
    page.press("m")
    page.press("不", Keys.ENTER)
    page.drag_over("高兴很")
    page.click("#mark-here")
    page.press("很高兴", Keys.ENTER)
    page.press(Keys.ARROW_LEFT, holding=Keys.CONTROL)
    page.press(Keys.ARROW_LEFT, "m")
    page.press("他", Keys.ENTER)
    assert page.texts("#mark-list .badge") == ["S", "M", "W"]
    page.press("c")
    assert page.texts("#text") == ["😀𠮷我不喜欢他，𠮷他很高兴。"]


def test_users_text_stays_text(page):
    markup = "<img src=x><script>document.title = 1</script>&amp;"
    page.paste(f"{markup}我吃了了饭。", name=markup)
    page.press("e")
    page.press(markup, Keys.ENTER)
    assert page.texts("#text") == [f"{markup}我吃了了饭。"]
    assert page.texts("#essay-title, .entry .name") == [markup, markup]
    assert page.texts(".desk img, .desk script") == []


def test_a_dropped_folder_and_archive_are_checked_and_a_sheet_is_settled(page, tmp_path):
    folder = tmp_path / "class"
    (folder / "late").mkdir(parents=True)
    files = {
        "a.txt": ESSAY.encode(),
        "late/b.wps": b"?",
        "~$a.docx": b"?",
        "c.csv": AMBIGUOUS_SHEET,
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    (tmp_path / "more.zip").write_bytes(zipped({"d.txt": "你好。"}))
    page.drop(folder, tmp_path / "more.zip")
    assert page.texts(".entry .name") == ["a", "d", "class/c.csv", "class/late/b.wps"]
    assert ".docx" in page.texts(".entry small")[1]
    page.press("nn")
    page.click("#unchecked button")
    page.click("[name=column] [value=甲]")
    page.click("dialog .primary")
    page.until(lambda: page.texts("#essay-title") == ["学生一"])
    assert page.texts(".entry .name") == ["a", "d", "学生一", "学生二", "class/late/b.wps"]


def test_a_class_folder_names_the_assignment_and_no_student(page, tmp_path):
    folder = tmp_path / "三班"
    folder.mkdir()
    (folder / "essay-1.txt").write_bytes(ESSAY.encode())
    (folder / "survey.csv").write_bytes(AMBIGUOUS_SHEET)
    page.drop(folder)
    assert page.texts("#assignments :checked, .entry .name") == ["三班", "essay-1", "survey.csv"]
    page.driver.refresh()
    page.settle()
    page.click("#to-unchecked")
    page.click("#unchecked button")
    page.wait("dialog [type=file]").send_keys(str(folder / "survey.csv"))
    page.click("[name=column] [value=甲]")
    page.click("dialog .primary")
    page.until(lambda: page.texts(".entry .name") == ["essay-1", "学生一", "学生二"])


def test_the_ignore_list_silences_a_name(page):
    page.paste("阿卜杜拉吃了了饭。阿卜杜拉很高兴。")
    page.press("i")
    page.press(Keys.END, "杜拉", Keys.ENTER)
    assert page.texts("#text .mark") == ["了"]
    page.click("#open-ignore")
    assert page.texts("dialog textarea") == ["阿卜杜拉"]
    page.wait("dialog textarea").clear()
    page.click("dialog .primary")
    assert page.texts("#text .mark") == ["阿卜", "了", "阿卜"]


def test_decisions_survive_a_reload_and_a_restart_until_deleted(page, tmp_path):
    with serving(tmp_path) as address:
        page.open(address)
        page.paste(ESSAY)
        page.press("ad")
        page.driver.refresh()
        page.settle()
        standings = page.texts("#mark-list small")
        assert standings == ["Accepted", "Dismissed", "81% likely", "55% likely"]
    page.press("a")
    assert "not saved" in page.texts(".message.error")[0]
    with serving(tmp_path) as address:
        page.open(address)
        assert page.texts("#mark-list small") == standings
        page.click("#open-manage")
        page.click("#deleteEverything")
        page.click("dialog .primary.danger")
        assert page.texts(".entry") == []
        assert "学习".encode() not in (tmp_path / "reviews.sqlite").read_bytes()


def test_the_page_speaks_chinese_and_remembers_it(page, teacher):
    teacher.paste()
    teacher.upload("a.wps", b"?")
    page.click("#language")
    page.driver.refresh()
    page.settle()
    assert page.texts(".card strong, #open-downloads") == ["下载", "成分多余"]
    assert page.texts(".entry small") == ["WPS 文件；请另存为 .docx"]


def test_the_api_reference_needs_no_network(page, address):
    page.driver.get(f"{address}docs")
    page.wait("#Mistake")
    assert {"POST /api/diagnose", "POST /v2/check"} <= set(page.texts("h3"))


def test_every_word_that_the_page_asks_for_exists():
    sources = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.[jh]*"))
    asked = set(re.findall(r'(?:say\(|data-word=|data-label=)"(\w+)"', sources))
    words = (STATIC / "scripts" / "words.js").read_text("utf-8")
    assert len(asked) > 50
    assert asked <= set(re.findall(r"^  (\w+): \[", words, re.MULTILINE))

import pytest

from tests.server.support import ESSAY, Teacher

FAULTS = """
const faults = document.documentElement.scrollWidth > innerWidth ? ["the page overflows"] : [];
const within = document.querySelector("dialog") ?? document.body;
for (const box of [within, ...within.querySelectorAll("main, #mark-list, #panel-footer, .news")]) {
  if (box.scrollWidth > box.clientWidth + 1) faults.push(`${box.id || box.tagName} overflows`);
}
for (const node of within.querySelectorAll("button, select, .entry .name")) {
  if (!node.checkVisibility()) continue;
  node.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const reached = [left + 4, right - 4]
    .every((x) => node.contains(document.elementFromPoint(x, (top + bottom) / 2)));
  if (!reached) faults.push(`“${node.textContent}” is covered`);
  if (node.matches(".name") && node.scrollWidth > node.clientWidth) faults.push("a name is cut");
}
return faults;
"""


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_is_covered_or_overflows_at_any_width(page, client, address, language):
    teacher = Teacher(client)
    teacher.call("PUT", teacher.path, json={"name": "Week 3 " * 9, "class_name": "Level 2"})
    folder = "Downloads/2027 spring term/Intermediate Chinese, second group/submissions"
    for name in ("林晓舟.txt", "late/林晓舟.txt", "唐一帆.wps"):
        teacher.upload(f"{folder}/{name}", (ESSAY + "阿卜").encode())
    page.run("localStorage.setItem('language', arguments[0])", language)
    page.open(address)
    page.press("f")
    dialogs = ("#open-downloads", ".alike button", "#edit-student", "#sureInClass", "#open-term")
    for opener in (None, *dialogs, "#open-adding"):
        if opener:
            page.click(opener)
        for width in (1280, 800, 400):
            page.resize(width)
            assert page.run(FAULTS) == [], (opener, width)
        if page.texts("dialog"):
            page.click("dialog footer button")

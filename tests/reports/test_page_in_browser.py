import base64
import io
from dataclasses import replace

import pypdf
import pytest

from cged.annotation import Document, Mistake
from cged.reports.page import class_report
from cged.text.script import fold_radicals
from tests.browser import browser  # noqa: F401
from tests.reports.essays import CLASS, HOSTILE, MIXED, essay


@pytest.fixture
def show(browser, tmp_path):  # noqa: F811
    def load(documents, width=1200, **options):
        path = tmp_path / "report.html"
        path.write_text(class_report(documents, **options), encoding="utf-8")
        browser.set_window_size(width, 900)
        browser.get(path.as_uri())
        return browser

    return load


def each(page, selector, expression):
    script = f"return [...document.querySelectorAll(arguments[0])].map(node => {expression})"
    return page.execute_script(script, selector)


def test_the_page_loads_nothing_runs_nothing_and_its_links_lead_somewhere(show):
    page = show([*CLASS, essay(HOSTILE, HOSTILE + "{<img src=x>|S|<img src=y>}")])
    assert page.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert page.get_log("browser") == []
    assert each(page, "script, img", "1") == []
    assert set(each(page, "a", "!!document.querySelector(node.hash)")) == {True}


def test_overlapping_and_empty_marks_are_visible_on_the_right_characters(show):
    text = "😀𠮷我学校去了了。"
    spans = [(3, 6, "W"), (5, 7, "S"), (4, 4, "M"), (9, 9, "M"), (7, 8, "R")]
    page = show([Document("a", text, [Mistake(*span) for span in spans])])
    assert each(page, "article .text", "node.innerText") == [text]
    for kind, marked in {"W": "学校去", "S": "去了", "R": "了"}.items():
        assert "".join(each(page, f"article mark.k-{kind}", "node.textContent")) == marked
    assert each(page, "article .gap", "node.getBoundingClientRect().width > 4") == [True, True]


def test_no_two_kinds_differ_by_colour_alone(show):
    page = show(CLASS)
    shape = """(style => [style.textDecorationLine, style.textDecorationStyle, style.borderTopStyle,
        style.borderLeftStyle, style.backgroundImage != 'none'].join())(getComputedStyle(node))"""
    assert len(set(each(page, "#by-type mark", shape))) == 7
    hatching = "document.querySelector(node.getAttribute('fill').slice(4, -1)).innerHTML"
    assert len(set(each(page, "#by-type rect", hatching))) == 7


def test_long_names_and_words_do_not_widen_a_narrow_page(show):
    page = show([*CLASS, essay("x" * 150, "w" * 300 + "{了|S|" + "y" * 80 + "}")], width=500)
    assert each(page, "html", "node.scrollWidth <= node.clientWidth") == [True]


@pytest.mark.parametrize(("lang", "cause"), [("en", "Notchecked"), ("zh", "未检查")])
def test_the_print_has_the_class_view_first_and_all_of_a_long_essay(show, lang, cause):
    long = replace(essay("long", "We went to to school. " * 300 + "{Finish|E}"), id="long")
    # WebDriver's own print gives up after ten seconds, which a busy machine can need.
    printed = show([long, *CLASS], lang=lang).execute_cdp_cmd("Page.printToPDF", {})
    pdf = base64.b64decode(printed["data"])
    pages = ["".join(p.extract_text().split()) for p in pypdf.PdfReader(io.BytesIO(pdf)).pages]
    assert "toschool" not in pages[0]
    assert "学生丁" in fold_radicals(pages[0])
    assert cause in fold_radicals(pages[0])
    assert "".join(pages).count("school") >= 300


def test_a_doubtful_mark_is_drawn_fainter_than_a_sure_one_of_its_kind(show):
    marks = [replace(mark, type="S") for mark in MIXED.mistakes]
    page = show([replace(MIXED, mistakes=marks)])
    for part in ("textDecorationColor", "backgroundColor"):
        doubtful, sure = each(page, "article mark", f"getComputedStyle(node).{part}")
        assert doubtful != sure

import pytest

from tests.intake.essay_files import upload, workbook

TEXT = "上个周末我去了了公园，天气很好。我还买了书。"
ROWS = [list(TEXT[start : start + 8]) for start in range(0, len(TEXT), 8)]
ROWS[-1] += [""] * (8 - len(ROWS[-1]))
PAGE = "".join("<tr><td>" + "<td>".join(row) for row in ROWS)


@pytest.mark.parametrize(
    ("name", "data", "text"),
    [
        ("a.xlsx", workbook(ROWS), TEXT),
        ("a.xlsx", workbook(ROWS, corner=(2, 3)), TEXT),
        ("a.html", f"<h1>周末</h1><table>{PAGE}</table>完", f"周末\n\n{TEXT}\n\n完"),
        ("a.xlsx", workbook([list("男优良优中")] * 4), None),
    ],
    ids=["workbook", "with margins", "page", "a register"],
)
def test_squares_in_a_workbook_or_a_page_are_running_text(name, data, text):
    assert [document.text for document in upload(name, data)] == [text]

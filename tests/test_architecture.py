import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


def test_every_path_on_the_page_exists():
    paths = re.findall(r"`(cged/[^`]*)`", PAGE)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_table_is_where_the_page_says():
    tables = re.findall(r"`(\w+)` in `(cged/[^`]*)`", PAGE)
    assert tables
    for name, path in tables:
        assert re.search(rf"(?m)^(class )?{name}\b", (ROOT / path).read_text("utf-8")), name

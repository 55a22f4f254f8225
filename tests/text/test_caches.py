import re
from pathlib import Path

import cged
from cged.text.caches import essay_cache, forget_essays

HOLD_NO_ESSAY = {"text/caches.py"}


def test_one_call_empties_a_cache():
    asked = []
    remembered = essay_cache(4)(asked.append)
    remembered("我爸爸病了")
    remembered("我爸爸病了")
    assert len(asked) == 1
    forget_essays()
    remembered("我爸爸病了")
    assert len(asked) == 2


def test_no_bounded_cache_is_left_out():
    package = Path(cged.__file__).parent
    bounded = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if re.search(r"\blru_cache\b", path.read_text("utf-8"))
    }
    assert {name for name in bounded if not name.startswith("training/")} <= HOLD_NO_ESSAY

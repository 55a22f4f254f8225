"""Diagnosing long texts in parts, so that the work can be given up midway."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from cged.annotation import Document, Mistake
from cged.server.checker import Diagnose
from cged.text.stretches import stretches

_LONGEST_PART = 10_000


def diagnosed_in_parts(
    diagnose: Diagnose, texts: Mapping[int, str], is_wanted: Callable[[int], bool]
) -> dict[int, Document]:
    """Those that were still wanted when their last part began."""
    asked: list[tuple[int, int, int]] = []

    def wanted_parts() -> Iterator[str]:
        for key, text in texts.items():
            for start, end in stretches(text, _LONGEST_PART):
                if start > 0 and not is_wanted(key):
                    break
                asked.append((key, start, end))
                yield text[start:end]

    whole: dict[int, Document] = {}
    mistakes: dict[int, list[Mistake]] = defaultdict(list)
    for number, part in enumerate(diagnose(wanted_parts())):
        key, start, end = asked[number]
        mistakes[key] += [m.moved(start) for m in part.mistakes]
        if end == len(texts[key]):
            whole[key] = Document(part.id, texts[key], tuple(mistakes[key])) if start else part
    return whole

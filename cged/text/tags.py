"""Mistakes as one tag for each token, and for the gap after the last one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from cged.annotation import Mistake

# A missing word tags the token after its gap, so M never continues.
LABELS = {
    "zh": ("O", "B-R", "I-R", "B-M", "B-S", "I-S", "B-W", "I-W"),
    "en": ("O", "B-E"),
}


def may_follow(previous: str, label: str) -> bool:
    return not label.startswith("I-") or previous[2:] == label[2:]


def to_tags(spans: Iterable[Mistake], token_count: int, labels: Sequence[str]) -> list[int]:
    """Tag spans that count tokens. Of two that want the same token, the shorter one gets it."""
    tags = [0] * (token_count + 1)
    for span in sorted(spans, key=lambda span: (max(span.end - span.start, 1), span.type == "M")):
        size = max(span.end - span.start, 1)
        if not any(tags[span.start : span.start + size]):
            first = labels.index(f"B-{span.type}")
            inside = first + 1 if f"I-{span.type}" in labels else first
            tags[span.start : span.start + size] = [first] + [inside] * (size - 1)
    return tags

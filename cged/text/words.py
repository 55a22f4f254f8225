"""Chinese word segmentation."""

from __future__ import annotations

import warnings
from functools import cache
from typing import Any


@cache
def _segmenter() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # jieba's source raises several on import
        import jieba

    # Left to itself, jieba reads and writes a cache in the shared temporary folder.
    segmenter = jieba.Tokenizer()
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    return segmenter


def cut(text: str) -> list[str]:
    """The words of a simplified text; joined, they give the text back."""
    return list(_segmenter().cut(text))

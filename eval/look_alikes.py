"""Rewrites the table of characters that look alike, by comparing their pictures in a font.

python -m eval.look_alikes FONT      the table is from Noto Sans CJK SC Regular
"""

from __future__ import annotations

import sys
from collections import Counter

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from cged.atomic import write_text
from cged.text.lexicon import dictionary
from cged.text.likeness import LOOK_ALIKES
from cged.text.script import HAN, simplify

CHARACTERS, MOST, LEAST_LIKENESS, SIZE = 4000, 10, 0.42, 40
SIMPLIFIED_FACE = 2


def picture(character: str, font: ImageFont.FreeTypeFont) -> np.ndarray:
    image = Image.new("L", (SIZE, SIZE))
    ImageDraw.Draw(image).text((SIZE / 2, SIZE / 2), character, 255, font, anchor="mm")
    return np.asarray(image.filter(ImageFilter.GaussianBlur(1.1)), np.float32)


def unit_rows(pictures: np.ndarray) -> np.ndarray:
    rows = (pictures - pictures.mean(0)).reshape(len(pictures), -1)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def main(font_file: str) -> None:
    counts: Counter[str] = Counter()
    for word, (count, _) in dictionary().items():
        for character in word:
            counts[character] += count
    common = [c for c, _ in counts.most_common() if HAN.match(c) and simplify(c) == c][:CHARACTERS]
    font = ImageFont.truetype(font_file, SIZE - 4, SIMPLIFIED_FACE)
    pictures = np.stack([picture(character, font) for character in common])
    whole, right, lower = map(
        unit_rows, (pictures, pictures[:, :, SIZE * 2 // 5 :], pictures[:, SIZE * 2 // 5 :])
    )
    # Learners mostly change the radical, which stands on the left or on top.
    likeness = (whole @ whole.T + np.maximum(right @ right.T, lower @ lower.T)) / 2
    lines = (
        "".join(common[at] for at in np.argsort(-row)[: MOST + 1] if row[at] > LEAST_LIKENESS)
        for row in likeness
    )
    write_text(LOOK_ALIKES, "".join(f"{line}\n" for line in lines if len(line) > 1))


if __name__ == "__main__":
    main(sys.argv[1])

"""The wording of each code, from one TOML file for each language."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

LANGUAGES = ("en", "zh")

Interface = Literal["terminal", "page"]
Section = Literal["places", "messages"] | Interface


@cache
def catalogue(lang: str) -> dict[Section, dict[str, str]]:
    with Path(__file__).with_name(f"{lang}.toml").open("rb") as file:
        return tomllib.load(file)  # type: ignore[return-value]

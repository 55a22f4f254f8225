"""The rules that are data: the patterns of `exact/`, and the expressions of `lists/rules/`."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from cged.grammar.patterns import Pattern, PatternSet, list_lines
from cged.grammar.rules.finding import Finding
from cged.grammar.rules.words import regex

_CHANCE = 0.98
_PART = re.compile(r"\{([A-Z_]+)\}")


class Rule(NamedTuple):
    """For what a pattern cannot say: conditions on the whole sentence."""

    point: str
    example: str
    """With `[written>fix]`."""
    clue: str
    """A quick expression, found in any sentence that it matches."""
    wrong: str
    """Its first group is what the fix replaces. `{verb}` is a class, and `{END}` one of `parts`."""
    fix: str
    """It may copy groups, as `\\2`."""
    unless: str = "(?!)"
    """What makes the sentence right, anywhere in it."""
    chance: float = 0.93
    right_in_taiwan: bool = False


@cache
def exact_patterns() -> tuple[Pattern, ...]:
    """Those of the files in `exact/`, which list them by point."""
    folder = files("cged.grammar") / "exact"
    return tuple(
        Pattern.parse(point, line)
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        for point, lines in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for line in lines.splitlines()
    )


@cache
def _patterns(traditional_forms: bool) -> PatternSet:
    return PatternSet(
        [p for p in exact_patterns() if (p.point == "traditional-form") == traditional_forms]
    )


def pattern_findings(sentence: str, *, traditional_forms: bool = False) -> Iterator[Finding]:
    """Only the patterns about traditional forms read a sentence as it is written."""
    for match in _patterns(traditional_forms).matches(sentence):
        fix = match.written(match.pattern.forms[0])
        yield Finding(*match.span, fix, _CHANCE, match.pattern.point)


@cache
def sentence_rules() -> tuple[Rule, ...]:
    return (*_read("rules/connectives.toml"), *_read("rules/complements.toml"))


def _read(name: str) -> Iterator[Rule]:
    listed = tomllib.loads("\n".join(list_lines(name)))

    def whole(source: str) -> str:
        return _PART.sub(lambda part: listed["parts"][part[1]], source)

    for rule in (Rule(**entry) for entry in listed["rule"]):
        yield rule._replace(wrong=whole(rule.wrong), unless=whole(rule.unless))


@cache
def _clues() -> tuple[re.Pattern[str], dict[str, re.Pattern[str]]]:
    """One expression for them all, and each alone."""
    clues = {rule.clue: re.compile(rule.clue) for rule in sentence_rules()}
    return re.compile("|".join(clues)), clues


def rule_findings(plain: str, *, traditional: bool) -> Iterator[Finding]:
    """`plain` is one sentence, in simplified script. The earlier rules come first."""
    any_clue, clues = _clues()
    if not any_clue.search(plain):
        return
    unanswered = {source for source, clue in clues.items() if clue.search(plain)}
    for rule in sentence_rules():
        if rule.clue in unanswered and not (traditional and rule.right_in_taiwan):
            for found in regex(rule.wrong).finditer(plain):
                if not regex(rule.unless).search(plain):
                    # Either connective of a wrong pair may be changed, but not both.
                    unanswered.discard(rule.clue)
                    yield Finding(*found.span(1), found.expand(rule.fix), rule.chance, rule.point)

"""What `config.json` holds, in today's format."""

from __future__ import annotations

from typing import Any, Literal, Self

from pydantic import BaseModel, Field, PositiveInt, ValidationError, model_validator

from cged.text.sentences import TextSettings

FORMAT_VERSION = 5


class Decoder(BaseModel, frozen=True):
    kind: Literal["crf", "softmax"]
    choice: Literal["probability", "best-path"]
    start: list[float]
    transitions: list[list[float]]
    end: list[float]
    spans_vote: bool = False
    """Whether the likeliest span has as much say as the sentence head on a sentence being wrong."""


class OperatingPoint(BaseModel, frozen=True):
    calibration: dict[str, list[float]] = {}
    """For each type, the logistic weights that give confidence where there is no reranker."""
    thresholds: dict[str, float] = {}
    """For each type, the confidence that a mark needs."""
    sentence_threshold: float = 0.0
    """A sentence gets those marks only if it is at least this likely to hold a mistake."""
    shown_threshold: float | None = None
    """A fix with this chance is shown whatever its confidence."""
    character_threshold: float | None = None
    """So is a wrong character's fix with this chance, if its sentence passes."""
    sure_threshold: float | None = None
    """The chance that makes a mark sure. A model that has one has a reranker."""
    correcting_threshold: float | None = None
    """The chance that gives the best F0.5 of edits."""
    least_doubt: float = 0.0
    """A sentence under its threshold is passed over unless a span or a character is this likely."""

    def passes(self, kind: str, confidence: float, sentence_probability: float) -> bool:
        # A type that the development set never showed gets the strictest threshold.
        least = self.thresholds.get(kind, max(self.thresholds.values(), default=0.5))
        return confidence >= least and sentence_probability >= self.sentence_threshold


class AnswerBonuses(BaseModel, frozen=True):
    """The weight of each feature of an answer."""

    network: float = 1.0
    same_sound: float = 0.0
    same_sound_word: float = 0.0
    """Added for two characters or more, where sounding the same is seldom chance."""
    shared_character: float = 0.0
    same_length: float = 0.0
    length: float = 0.0
    past_replacements: float = 0.0
    """For the log of how often it replaced the same word in the training data."""
    fluency: float = 0.0
    """For its log probability between its neighbours, by character trigrams."""


class Search(BaseModel, frozen=True, extra="forbid"):
    """Which edits are worth reranking. A narrower search is faster, and finds fewer."""

    least_span: float = Field(default=0.02, gt=0, lt=1)
    """A span's probability."""
    least_runner_up: float = Field(default=0.008, ge=0, le=1)
    """The probability of a span and an answer together, for any answer but the span's best."""
    least_character: float = Field(default=-2.5, le=0)
    """The character head's log probability for another character."""
    least_alike_character: float = Field(default=-5.0, le=0)
    """The same, for one that sounds or looks like what was written."""
    answers: PositiveInt = 40
    """How many of the network's likeliest answers are ranked for a span."""


class ModelConfig(BaseModel, frozen=True):
    format_version: int = FORMAT_VERSION
    text: TextSettings
    labels: list[str]
    decoder: Decoder
    operating_point: OperatingPoint = OperatingPoint()
    answer_bonuses: AnswerBonuses = AnswerBonuses()
    search: Search = Search()
    batched: bool = True
    """False where sentences must run one at a time to stay independent of each other."""
    counted: bool = True
    """Whether counts of the training text rank its answers, if it has any."""
    rules: bool = False
    """Whether the catalogue's exact rules mark mistakes beside the network."""
    made_by: dict[str, Any] = {}
    """The preset, data, seed and scores."""

    def as_stored(self, **options: Any) -> str:
        return self.model_dump_json(**options)

    @model_validator(mode="after")
    def _decoder_fits_labels(self) -> Self:
        decoder = self.decoder
        rows = [decoder.start, decoder.end, *decoder.transitions]
        if {len(decoder.transitions), *map(len, rows)} != {len(self.labels)}:
            raise ValueError("the decoder needs one score for each label")
        return self


def describe(error: ValidationError) -> str:
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
        for fault in error.errors()
    ).replace("Value error, ", "")

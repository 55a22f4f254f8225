"""A preset: the TOML file that picks an encoder, heads, data and a schedule."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any, Final, Literal, Self

from pydantic import (
    BaseModel,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from cged.diagnosis.model_folder.config import Search, describe
from cged.errors import CgedError, InputError
from cged.formats.decoding import decode
from cged.text.sentences import TextSettings
from cged.training.older_presets import renamed

PRESETS = Path(__file__).parent / "presets"
NEED_A_START = ("tune",)
"""The presets that take their network from the model that a run starts from."""
OTHER_TASK_POOL: Final = "other-task"
OTHER_TASK_HEAD = "other_task"

INJECTED_POOLS = frozenset(
    {"injected", "injected-native", "injected-prose", "mistyped-injected", "unlabelled"}
)
TYPO_POOLS = frozenset({"typos", "mistyped-pairs", "mistyped-prose", "mistyped-injected"})
WRITTEN_POOLS = frozenset({"written", "written-corrected"})
GRAMMAR_POOLS = frozenset({"grammar-errors", "grammar-correct"})
NEED_A_TEACHER = frozenset({"unlabelled", "unchecked"})
"""The pools whose sentences have no labels."""

Weight = NonNegativeFloat | Literal["learned"]
Pool = Literal[
    "annotated",
    "corrected",
    "related",
    "pairs",
    "other-corrected",
    "native",
    "injected",
    "injected-native",
    "spelling",
    "everyday",
    "prose",
    "injected-prose",
    "mistyped-prose",
    "typos",
    "mistyped-pairs",
    "mistyped-injected",
    "grammar-errors",
    "grammar-correct",
    "written",
    "written-corrected",
    "partly-corrected",
    "unlabelled",
    "unchecked",
    "other-task",
]


class Section(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    pass


class Part(BaseModel, frozen=True, extra="allow", allow_inf_nan=False):
    """An encoder or a head. Its other keys are the keyword arguments of its class."""

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


class EncoderSettings(Part, frozen=True):
    kind: str


class HeadSettings(Part, frozen=True):
    weight: Weight = 1.0


class TaggerSettings(Section, frozen=True):
    decoder: Literal["crf", "softmax"] = "crf"
    hidden: int = Field(default=0, ge=0)
    weight: Weight = 1.0


class OtherTask(Section, frozen=True):
    corpus: str
    column: Literal["pos", "upos", "chunk", "entity", "relation"]


class DataSettings(Section, frozen=True):
    annotated: list[str]
    related: list[str] = []
    pairs: list[str] = []
    native: list[str] = []
    spelling: list[str] = []
    everyday: list[str] = []
    prose: list[str] = []
    language_model: list[str] = []
    other_task: OtherTask | None = None
    development: str
    corrected_development: list[str] = []
    """Sets with corrections, on which it is learnt which fixes help. The first decides `sure`."""
    drop_recurring: bool = True


class VocabularySettings(Section, frozen=True):
    size: PositiveInt = 100_000
    min_count: PositiveInt = 2


class Stage(Section, frozen=True):
    epochs: PositiveInt
    mix: dict[Pool, PositiveFloat]
    """How many times each pool is read in an epoch."""
    learning_rate: PositiveFloat
    pretrained_learning_rate: PositiveFloat = 5e-5
    schedule: Literal["constant", "linear"] = "constant"
    batch_tokens: PositiveInt = 1024
    width: float | None = Field(default=None, gt=0, le=1)
    """The share of the weights in a pretrained encoder's layers left as the stage starts."""
    frozen_layers: NonNegativeInt | None = None
    """For this stage, in place of the pretrained encoder's own setting."""
    masking: float = Field(default=0.0, ge=0, lt=1)
    """The share of right tokens that are hidden, for the character head to name."""
    taught: bool = True
    """Whether teacher models label its pools. They cost far more than the student."""
    state_distillation: NonNegativeFloat = 0.0
    """The weight of matching the states of the teacher model that the network started from."""


class TrainingSettings(Section, frozen=True):
    optimizer: Literal["adamw", "adadelta"] = "adamw"
    weight_decay: NonNegativeFloat = 0.01
    clip: PositiveFloat = 1.0
    average_decay: float = Field(default=0.0, ge=0, lt=1)
    patience: PositiveInt = 3
    teacher_share: float = Field(default=0.7, ge=0, le=1)
    start_from_teacher: bool = False
    start_teaches: bool = False
    """Whether the model that a run starts from is its teacher model, where it is given none."""


class ExportSettings(Section, frozen=True):
    choice: Literal["probability", "best-path"] = "probability"
    max_fpr: float = Field(default=0.3, ge=0, le=1)
    tune_thresholds: bool = True
    quantise: bool = False
    rounding_step: float = Field(default=0.0, ge=0, le=1)
    """Above 0, the encoder's weights are rounded to this share of their deviation, and gzipped."""
    least_trigram_count: PositiveInt = 1
    """Raising it makes a smaller model, with slightly worse suggestions."""
    rules: bool = False
    """Whether the catalogue's exact rules mark mistakes beside the network."""
    sure_precision: float = Field(default=0.9, ge=0, le=1)
    """Of the sure marks, how many must be right."""
    most_sure_alarms: float = Field(default=0.025, ge=0, le=1)
    """Of the corrected sentences, how many may get a sure mark that is not right."""
    least_character_shown: float = Field(default=0.08, ge=0, le=1)
    """A wrong character's fix with this chance is shown, in a sentence that seems faulty."""
    second_pass: tuple[float, float] | tuple[()] = ()
    """An edit with a first chance between these is tried in its sentence, and reranked again."""
    search: Search = Search()
    keep_calibration: bool = False
    """Whether counts, calibration and thresholds stay those of the model that it started from."""


class Preset(Section, frozen=True):
    name: str
    text: TextSettings = TextSettings()
    encoder: EncoderSettings
    tagger: TaggerSettings = TaggerSettings()
    heads: dict[str, HeadSettings] = {}
    vocabularies: dict[str, VocabularySettings] = {}
    data: DataSettings
    stages: list[Stage] = Field(min_length=1)
    training: TrainingSettings = TrainingSettings()
    export: ExportSettings = ExportSettings()

    @model_validator(mode="after")
    def _spans_need_a_crf(self) -> Self:
        if self.text.language == "zh" and self.tagger.decoder != "crf":
            raise ValueError('Chinese spans need decoder = "crf"')
        return self

    @model_validator(mode="after")
    def _another_task_needs_its_parts(self) -> Self:
        mixed = any(OTHER_TASK_POOL in stage.mix for stage in self.stages)
        if mixed and not (self.data.other_task and OTHER_TASK_HEAD in self.heads):
            raise ValueError("the other-task pool needs [data.other_task] and [heads.other_task]")
        return self

    @model_validator(mode="after")
    def _characters_need_character_tokens(self) -> Self:
        by_character = {*TYPO_POOLS, *GRAMMAR_POOLS, *WRITTEN_POOLS, "character"}
        used = sorted(by_character & (self.pools | self.heads.keys()))
        if used and (self.text.language, self.text.tokens) != ("zh", "character"):
            raise ValueError(f'{used[0]} needs Chinese text with tokens = "character"')
        return self

    @property
    def pools(self) -> set[str]:
        return {pool for stage in self.stages for pool in stage.mix}

    def with_epochs(self, epochs: int) -> Preset:
        """The last stage gets `epochs`, and no earlier one gets more."""
        *earlier, last = self.stages
        stages = [s.model_copy(update={"epochs": min(s.epochs, epochs)}) for s in earlier]
        return self.model_copy(
            update={"stages": [*stages, last.model_copy(update={"epochs": epochs})]}
        )


def names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def load_preset(
    name_or_file: str | Path, changes: dict[str, Any] | None = None, *, over: Preset | None = None
) -> Preset:
    """`over` is the preset of a model to start from, which gives whatever this one leaves out."""
    if name_or_file in NEED_A_START and over is None:
        raise CgedError(f"the preset {name_or_file} needs --init, with a finished model")
    path = _find(str(name_or_file), Path())
    content = _merged(over.model_dump() if over else {}, _read(path, ()))
    try:
        return Preset.model_validate(
            _merged({**content, "name": path.stem}, renamed(changes or {}))
        )
    except ValidationError as error:
        raise InputError(path, describe(error)) from error


def _find(name: str, beside: Path) -> Path:
    if name in names():
        return PRESETS / f"{name}.toml"
    if not (beside / name).is_file():
        raise CgedError(f"{name} is neither a file nor a preset ({', '.join(names())})")
    return beside / name


def _read(path: Path, extending: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in extending:
        raise InputError(path, "extends itself")
    try:
        content: dict[str, Any] = renamed(tomllib.loads(decode(path.read_bytes(), str(path))))
    except tomllib.TOMLDecodeError as error:
        raise InputError(path, str(error)) from error
    if "extends" not in content:
        return content
    base = _find(str(content.pop("extends")), path.parent)
    return _merged(_read(base, (*extending, path.resolve())), content)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. `false` removes one, and another `kind` replaces it."""
    merged = dict(base)
    for key, value in changes.items():
        old = merged.get(key)
        if isinstance(old, dict) and value is False:
            del merged[key]
        elif isinstance(old, dict) and isinstance(value, dict):
            same_kind = value.get("kind", old.get("kind")) == old.get("kind")
            merged[key] = _merged(old, value) if same_kind else value
        else:
            merged[key] = value
    return merged

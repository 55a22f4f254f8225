"""The model of `tests.training.tiny`, as format version 1 wrote it. Never make it again."""

from pathlib import Path

MODEL = Path(__file__).parent / "model-v1"

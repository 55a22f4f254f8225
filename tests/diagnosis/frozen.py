"""The model of `tests.training.tiny`, as each format version wrote it. Never make them again."""

from pathlib import Path

MODEL = Path(__file__).parent / "model-v1"
MODEL_V2, MODEL_V3, MODEL_V4 = (MODEL.with_name(f"model-v{n}") for n in (2, 3, 4))
ENGLISH_V4, ENGLISH_V5 = (MODEL.with_name(f"english-v{n}") for n in (4, 5))
"""A tiny BERT, which stores no tokenizer, and a tiny RoBERTa, of `tests.training.test_english`."""

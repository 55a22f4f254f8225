"""What an encoder and a head must offer to be part of the network."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import Field
from torch import Tensor, nn

from cged.text.features import Ids, Vocabulary
from cged.training.data.examples import Example

Tensors = Mapping[str, Tensor]
Dropout = Annotated[float, Field(ge=0, lt=1)]


class Encoder(nn.Module):
    """Built as `Encoder(vocabularies, **options)`.

    `forward(inputs)` gives states of [batch, tokens + 2, size], with <s> first and </s> last.
    """

    size: int
    embedding: nn.Embedding
    """A row for each entry of the "tokens" vocabulary."""
    directional = False
    """Whether the first half of a state sees only leftwards, and the second only rightwards."""
    transformer = False
    """Whether it may train in bfloat16, and is exported to run on one sentence at a time."""

    @classmethod
    def features(cls, options: Mapping[str, object]) -> tuple[str, ...]:
        """The vocabularies to count for it, named in `cged.text.features.ENTRIES`."""
        return ("tokens",)

    @classmethod
    def given_vocabularies(cls, options: Mapping[str, object]) -> dict[str, Vocabulary]:
        """Vocabularies that come with the encoder, and are not counted from the data."""
        return {}

    def pretrained_parameters(self) -> Iterator[nn.Parameter]:
        return iter(())

    def lstm_input_bounds(self) -> list[float]:
        """For each LSTM layer, a size that no input passes. With these it may run in int8."""
        return []


class Head(nn.Module):
    """Built as `Head(encoder, vocabularies, **options)`. Tensor names are shared by all heads."""

    column: str | None = None
    """The examples' column that it learns, whose labels then get a vocabulary of that name."""

    def targets(self, batch: Sequence[Example], inputs: Mapping[str, Ids]) -> dict[str, Ids]:
        """The arrays that `loss` needs. With none, the head sits this batch out."""
        raise NotImplementedError

    def loss(self, states: Tensor, targets: Tensors, soft_targets: Tensors) -> Tensor:
        """A mean. `soft_targets` are the teacher models', with their "share", or are empty."""
        raise NotImplementedError

    def soft_targets(self, states: Tensor, targets: Tensors) -> dict[str, Tensor]:
        """What this head tells a student, in a form that can be averaged over teachers."""
        return {}

    def outputs(self, states: Tensor, mask: Tensor) -> dict[str, Tensor]:
        """What diagnosis reads. A head with none is left out of the export."""
        return {}

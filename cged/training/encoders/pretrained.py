"""A BERT-style encoder from transformers, with its vocabulary cut down to ours."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

from cged.errors import CgedError
from cged.text.features import RESERVED, Vocabularies
from cged.text.tokens import FOREIGN, LATIN, NUMBER
from cged.training.parts import Encoder, Tensors

# What to start from for our placeholders, and for marks that bert-base-chinese lacks.
_STAND_INS = {NUMBER: "12", LATIN: "app", FOREIGN: "の", "—": "-", "…": "⋯"} | dict(
    zip("“”‘’", "「」『』", strict=True)
)


def _from_hub(loader: str, name: str, **options: Any) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, loader).from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise CgedError(f"the encoder {name} cannot be loaded: {cause}") from error


class Pretrained(Encoder):
    def __init__(
        self,
        vocabularies: Vocabularies,
        *,
        name: str,
        layers: int | None = None,
        dropout: float = 0.1,
    ) -> None:
        super().__init__()
        self._name = name
        depth = {"num_hidden_layers": layers} if layers else {}
        self.model = _from_hub(
            "AutoModel", name, use_safetensors=True, dtype=torch.float32, **depth
        )
        if hasattr(self.model, "pooler"):
            self.model.pooler = None
        for module in self.model.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
        self.embedding = self._pruned_embedding(vocabularies["tokens"].entries)
        self.model.set_input_embeddings(None)
        self.dropout = nn.Dropout(dropout)
        self.size = self.model.config.hidden_size

    def _pruned_embedding(self, entries: list[str]) -> nn.Embedding:
        """Each of our tokens starts as the mean of its pieces in the encoder's vocabulary."""
        tokenizer = _from_hub("AutoTokenizer", self._name)
        unknown = tokenizer.unk_token_id
        forms = [_STAND_INS.get(entry, entry) for entry in entries[len(RESERVED) :]]
        pieces = [[tokenizer.pad_token_id], [unknown], [tokenizer.cls_token_id]]
        pieces += [[tokenizer.sep_token_id]]
        pieces += tokenizer(forms, add_special_tokens=False)["input_ids"] if forms else []
        table = self.model.get_input_embeddings().weight.detach()
        rows = torch.stack([table[ids or [unknown]].mean(0) for ids in pieces])
        return nn.Embedding.from_pretrained(rows, freeze=False)  # type: ignore[no-any-return]

    def pretrained_parameters(self) -> Iterator[nn.Parameter]:
        return self.parameters()

    def forward(self, inputs: Tensors) -> Tensor:
        tokens = inputs["tokens"]
        # An export runs one sentence at a time, so it has no padding to hide.
        mask = None if torch.onnx.is_in_onnx_export() else tokens != 0
        output = self.model(inputs_embeds=self.embedding(tokens), attention_mask=mask)
        states: Tensor = self.dropout(output.last_hidden_state)
        return states

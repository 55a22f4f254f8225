"""A BERT-style encoder from transformers, with its vocabulary cut down to ours."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn

from cged.errors import CgedError
from cged.text.features import PADDING, RESERVED, TOKENIZER, Vocabularies, Vocabulary
from cged.text.tokens import FOREIGN, LATIN, NUMBER
from cged.training.encoders.integer_linear import use_integer_matmul
from cged.training.examples import MASK
from cged.training.parts import Dropout, Encoder, Tensors

# What to start from for our placeholders, and for marks that bert-base-chinese lacks.
_STAND_INS = {MASK: "[MASK]", NUMBER: "12", LATIN: "app", FOREIGN: "の", "—": "-", "…": "⋯"} | dict(
    zip("“”‘’", "「」『』", strict=True)
)
_WEIGHTS = {"use_safetensors": True, "dtype": torch.float32}


def _from_hub(loader: str, name: str, **options: Any) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, loader).from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise CgedError(f"the encoder {name} cannot be loaded: {cause}") from error


def _untrained(architecture: Mapping[str, Any]) -> Any:
    from transformers import AutoConfig, AutoModel

    try:
        return AutoModel.from_config(AutoConfig.for_model(**architecture), trust_remote_code=False)
    except (TypeError, ValueError) as error:
        raise CgedError(f"the encoder cannot be built: {str(error).splitlines()[0]}") from error


def _set_dropout(part: nn.Module, rate: float) -> None:
    for module in part.modules():
        if isinstance(module, nn.Dropout):
            module.p = rate


class Pretrained(Encoder):
    transformer = trains_in_bfloat16 = True

    def __init__(
        self,
        vocabularies: Vocabularies,
        *,
        name: str,
        layers: PositiveInt | None = None,
        frozen_layers: NonNegativeInt = 0,
        dropout: Dropout = 0.1,
        word_pieces: bool = False,
        integer_matmul: bool = False,
        architecture: dict[str, Any] | None = None,
    ) -> None:
        """With an `architecture` nothing is fetched, and the weights are left to be loaded."""
        super().__init__()
        self._name, self._input = name, "pieces" if word_pieces else "tokens"
        self._entries, self._fetched = vocabularies[self._input].entries, architecture is None
        if architecture:
            self.model = _untrained(architecture)
            size = self.model.get_input_embeddings().embedding_dim
            self.embedding = nn.Embedding(len(self._entries), size)
        else:
            depth = {"num_hidden_layers": layers} if layers else {}
            self.model = _from_hub("AutoModel", name, **_WEIGHTS, **depth)
            rows = self._for_our_tokens(self.model.get_input_embeddings().weight)
            self.embedding = nn.Embedding.from_pretrained(rows, freeze=False)
        if hasattr(self.model, "pooler"):
            self.model.pooler = None
        if integer_matmul:
            use_integer_matmul(self.model)
            # On a processor, the fused kernel's backward pass is slower for short sentences.
            self.model.set_attn_implementation("eager")
        self.model.set_input_embeddings(None)
        self.dropout = nn.Dropout(dropout)
        self.size = self.model.config.hidden_size
        self._dropout, self._frozen_layers = dropout, frozen_layers
        self.freeze()

    def freeze(self, layers: int | None = None) -> None:
        """A frozen layer needs no backward pass, and so costs a third of a trained one."""
        count = self._frozen_layers if layers is None else layers
        self.requires_grad_(True)
        _set_dropout(self.model, self._dropout)
        stack = next(m for m in self.model.modules() if isinstance(m, nn.ModuleList))
        for part in (self.embedding, self.model.embeddings, *list(stack)[:count]) if count else ():
            part.requires_grad_(False)
            _set_dropout(part, 0.0)

    @classmethod
    def given_vocabularies(cls, options: Mapping[str, object]) -> dict[str, Vocabulary]:
        if not options.get("word_pieces"):
            return {}
        tokenizer = _from_hub("AutoTokenizer", str(options.get("name")))
        if not tokenizer.is_fast:
            raise CgedError("word_pieces needs an encoder whose tokenizer has a tokenizer.json")
        pieces = tokenizer.get_vocab()
        return {
            "pieces": Vocabulary(sorted(pieces, key=pieces.get)),
            TOKENIZER: Vocabulary([tokenizer.backend_tokenizer.to_str()]),
        }

    def _for_our_tokens(self, table: Tensor) -> Tensor:
        """Each of our tokens starts as the mean of its pieces' rows in the encoder's table."""
        tokenizer, entries = _from_hub("AutoTokenizer", self._name), self._entries
        unknown = tokenizer.unk_token_id
        forms = [_STAND_INS.get(entry, entry) for entry in entries[len(RESERVED) :]]
        pieces = [[tokenizer.pad_token_id], [unknown], [tokenizer.cls_token_id]]
        pieces += [[tokenizer.sep_token_id]]
        if self._input == "pieces":
            pieces += [[i] for i in tokenizer.convert_tokens_to_ids(entries[len(RESERVED) :])]
        elif forms:
            pieces += tokenizer(forms, add_special_tokens=False)["input_ids"]
        return torch.stack([table.detach()[ids or [unknown]].mean(0) for ids in pieces])

    def language_model_head(self) -> dict[str, Tensor]:
        if not self._fetched:
            return {}
        whole = _from_hub("AutoModelForMaskedLM", self._name, **_WEIGHTS, num_hidden_layers=1)
        if not hasattr(whole, "cls"):
            raise CgedError("the character head needs a pretrained encoder with BERT's own head")
        head = whole.cls.predictions
        weights = {
            n.replace("LayerNorm", "norm"): t for n, t in head.transform.state_dict().items()
        }
        return weights | {"bias": self._for_our_tokens(head.bias)}

    def offline_options(self) -> dict[str, object]:
        settings = self.model.config.to_diff_dict()
        return {"architecture": {key: value for key, value in settings.items() if key[0] != "_"}}

    def pretrained_parameters(self) -> Iterator[nn.Parameter]:
        return self.parameters()

    def forward(self, inputs: Tensors) -> Tensor:
        tokens = inputs[self._input]
        # An export runs one sentence at a time, so it has no padding to hide.
        mask = None if torch.onnx.is_in_onnx_export() else tokens != PADDING
        output = self.model(inputs_embeds=self.embedding(tokens), attention_mask=mask)
        states: Tensor = self.dropout(output.last_hidden_state)
        if self._input == "tokens":
            return states
        firsts = inputs["first_pieces"][..., None].expand(-1, -1, self.size)
        return states.gather(1, firsts)

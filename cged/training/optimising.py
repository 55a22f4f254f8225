"""The optimiser of a stage, its schedule, and the running average of the weights."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import torch
from torch import Tensor

from cged.training.network import Network
from cged.training.preset import Stage

_WARM_UP = 0.06


class Optimiser:
    def __init__(self, network: Network, stage: Stage) -> None:
        self._stage, self._settings = stage, network.preset.training
        self._parameters = [p for p in network.parameters() if p.requires_grad]
        pretrained = set(network.encoder.pretrained_parameters())
        groups = defaultdict(list)
        for name, parameter in network.named_parameters():
            if not parameter.requires_grad:
                continue
            rate = (
                stage.pretrained_learning_rate if parameter in pretrained else stage.learning_rate
            )
            decays = parameter.ndim > 1 and "crf" not in name
            groups[rate, self._settings.weight_decay * decays].append(parameter)
        options = [
            {"params": parameters, "lr": rate, "peak": rate, "weight_decay": decay}
            for (rate, decay), parameters in groups.items()
        ]
        self._optimiser = (
            torch.optim.AdamW(options, fused=True)
            if self._settings.optimizer == "adamw"
            else torch.optim.Adadelta(options, rho=0.95, foreach=True)
        )
        averages = self._settings.average_decay > 0
        self._average = [p.detach().clone() for p in self._parameters] if averages else []

    def step(self, share_of_stage: float, steps_taken: int) -> None:
        scale = 1.0
        if self._stage.schedule == "linear":
            scale = min(share_of_stage / _WARM_UP, (1 - share_of_stage) / (1 - _WARM_UP))
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * scale
        torch.nn.utils.clip_grad_norm_(self._parameters, self._settings.clip)
        if self._settings.optimizer == "adadelta":
            # Its epsilon suits a loss summed over the batch; on a mean it would barely move.
            gradients = [p.grad for p in self._parameters if p.grad is not None]
            torch._foreach_mul_(gradients, self._stage.batch_tokens)
        self._optimiser.step()
        self._optimiser.zero_grad()
        if self._average:
            # Young averages forget quickly, or a short run would keep its random start.
            decay = min(self._settings.average_decay, steps_taken / (steps_taken + 9))
            with torch.no_grad():
                torch._foreach_lerp_(self._average, self._parameters, 1 - decay)  # type: ignore[arg-type]

    @contextmanager
    def averaged(self) -> Iterator[None]:
        """Let the network use the averaged weights for a while."""
        self._swap()
        try:
            yield
        finally:
            self._swap()

    @torch.no_grad()
    def _swap(self) -> None:
        for average, parameter in zip(self._average, self._parameters, strict=False):
            kept = parameter.clone()
            parameter.copy_(average)
            average.copy_(kept)

    def state(self) -> dict[str, Tensor]:
        moments = self._optimiser.state_dict()["state"]
        return {f"average/{index}": tensor for index, tensor in enumerate(self._average)} | {
            f"{name}/{index}": tensor
            for index, tensors in moments.items()
            for name, tensor in tensors.items()
        }

    def restore(self, state: Mapping[str, Tensor]) -> None:
        moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in state.items():
            name, index = key.split("/")
            if name == "average":
                self._average[int(index)].copy_(tensor)
            else:
                moments[int(index)][name] = tensor
        self._optimiser.load_state_dict({**self._optimiser.state_dict(), "state": dict(moments)})

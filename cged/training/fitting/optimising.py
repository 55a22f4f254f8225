"""The optimiser of a stage, its schedule, and the running average of the weights."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from cged.training.network import Network
from cged.training.preset import Stage

_WARM_UP = 0.06


class Optimiser:
    def __init__(self, network: Network, stage: Stage) -> None:
        self._stage, self._settings = stage, network.preset.training
        self._parameters = [p for p in network.parameters() if p.requires_grad]
        pretrained = set(network.encoder.pretrained_parameters())
        pretrained |= {p for h in network.heads.values() if h.pretrained for p in h.parameters()}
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
        self._network, self._averaged = network, None
        self._average: list[nn.Parameter] = []
        if self._settings.average_decay:
            self._averaged = AveragedModel(network, multi_avg_fn=self._move_average)
            self._averaged.n_averaged += 1  # the weights that the stage starts with
            self._average = [p for p in self._averaged.parameters() if p.requires_grad]
        self._decay = 0.0

    @property
    def averaged(self) -> Network:
        """The network to score and to keep."""
        return cast(Network, self._averaged.module) if self._averaged else self._network

    def _move_average(self, averages: Any, weights: Any, count: Any) -> None:
        get_ema_multi_avg_fn(self._decay)(averages, weights, count)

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
        if self._averaged:
            # Young averages forget quickly, or a short run would keep its random start.
            self._decay = min(self._settings.average_decay, steps_taken / (steps_taken + 9))
            self._averaged.update_parameters(self._network)

    def state(self) -> dict[str, Tensor]:
        moments = self._optimiser.state_dict()["state"]
        return {f"average/{index}": tensor for index, tensor in enumerate(self._average)} | {
            f"{name}/{index}": tensor
            for index, tensors in moments.items()
            for name, tensor in tensors.items()
        }

    @torch.no_grad()
    def restore(self, state: Mapping[str, Tensor]) -> None:
        moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in state.items():
            name, index = key.split("/")
            if name == "average":
                self._average[int(index)].copy_(tensor)
            else:
                moments[int(index)][name] = tensor
        self._optimiser.load_state_dict({**self._optimiser.state_dict(), "state": dict(moments)})

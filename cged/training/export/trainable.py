"""What a model folder needs beyond its graph, so that its network can be built and trained again.

The large matrices stand only in the graph, under their own names or in a matmul's columns.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper

from cged.diagnosis.model_folder import files
from cged.diagnosis.model_folder.versions import read_config, read_vocabularies
from cged.diagnosis.model_folder.weights import external_tensors
from cged.errors import InputError
from cged.text.features import Vocabulary
from cged.training.encoders.pruning import load_weights
from cged.training.export.integer_network import Columns
from cged.training.network import Network
from cged.training.older_presets import upgraded
from cged.training.preset import Preset
from cged.training.rounding import rounded

TRAINABLE = "trainable.npz"
_DESCRIPTION = "description"
_SMALLEST_ROUNDED = 200_000

Arrays = Mapping[str, NDArray[Any]]


def write_trainable(
    folder: Path, network: Network, graph: onnx.ModelProto, places: Mapping[str, Columns]
) -> None:
    weights = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    in_graph = {tensor.name.removeprefix("network.") for tensor in graph.graph.initializer}
    # Equal matrices are stored once, under one of their names.
    places = {name: place for name, place in places.items() if place.tensor in in_graph}
    stored = {}
    for name, place in places.items():
        stored[f"{name}.scale"], stored[f"{name}.stretch"] = place.scale, place.stretch
    for name, array in weights.items():
        if name in places or f"{name}.int8" in in_graph:
            continue
        large = array.ndim == 2 and array.dtype == np.float32 and array.size >= _SMALLEST_ROUNDED
        if large and network.preset.export.quantise:
            stored[f"{name}.int8"], stored[f"{name}.scale"] = rounded(array)
        else:
            stored[name] = array
    preset = network.preset.model_dump(mode="json")
    preset["encoder"] |= network.encoder.offline_options()
    columns = {head.column for head in network.heads.values() if head.column}
    labels = {column: network.vocabularies[column].entries for column in sorted(columns)}
    columns_of = {name: [place.tensor, place.first] for name, place in places.items()}
    description = {"preset": preset, "labels": labels, "weights": [*weights], "places": columns_of}
    stored[_DESCRIPTION] = np.frombuffer(json.dumps(description).encode(), np.uint8)
    np.savez_compressed(folder / TRAINABLE, allow_pickle=False, **stored)


def rebuilt_network(folder: Path) -> Network:
    read_config(folder)
    if not (path := folder / TRAINABLE).exists():
        raise InputError(
            folder,
            f"has neither a checkpoint nor a {TRAINABLE}, so it cannot be trained further: "
            "start from the folder of its run, or from a bundled model",
        )
    stored = _graph_tensors(folder / files.NETWORK) | files.read_named_arrays(path)
    try:
        description = json.loads(stored[_DESCRIPTION].tobytes())
        for name, (tensor, first) in description.get("places", {}).items():
            stored[f"{name}.int8"] = stored[tensor][:, first : first + len(stored[f"{name}.scale"])]
        labels = {name: Vocabulary(entries) for name, entries in description["labels"].items()}
        preset = Preset.model_validate(upgraded(description["preset"]))
        network = Network(preset, read_vocabularies(folder) | labels)
        weights = {name: torch.tensor(_restored(name, stored)) for name in description["weights"]}
        load_weights(network, weights)
    except (LookupError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(path, "is damaged, or belongs to another model") from error
    return network.eval()


def _graph_tensors(path: Path) -> dict[str, NDArray[Any]]:
    tensors = external_tensors(path)
    for tensor in onnx.load(path, load_external_data=False).graph.initializer:
        if tensor.name not in tensors:
            tensors[tensor.name] = numpy_helper.to_array(tensor)
    return {name.removeprefix("network."): array for name, array in tensors.items()}


def _restored(name: str, stored: Arrays) -> NDArray[Any]:
    if f"{name}.int8" not in stored:
        return stored[name]
    integers, scale = stored[f"{name}.int8"], stored[f"{name}.scale"].reshape(-1, 1)
    if (stretch := stored.get(f"{name}.stretch")) is None:
        return np.asarray(integers * scale)
    return np.ascontiguousarray(integers.T * scale / stretch)

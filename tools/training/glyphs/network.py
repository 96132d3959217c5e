"""The glyph network in torch: new, taken over from an earlier one, and written as ONNX."""

from __future__ import annotations

from pathlib import Path

import onnx
import torch
from glyph_photo.ocr.models.glyph_classes import CROP_SIDE, TURNS, Classes
from torch import nn

from ..quantisation import float_weights
from .repertoire import CLASSES

CONVOLUTIONS = ((32, 5, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1))
HIDDEN = 192


def build_network() -> nn.Sequential:
    layers: list[nn.Module] = []
    before = 1
    for channels, kernel, stride in CONVOLUTIONS:
        convolution = nn.Conv2d(before, channels, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    layers += [nn.Flatten(), nn.Linear(before * 4 * 4, HIDDEN, bias=False), nn.BatchNorm1d(HIDDEN)]
    return nn.Sequential(*layers, nn.ReLU(inplace=True), nn.Linear(HIDDEN, sum(CLASSES.head_sizes)))


@torch.no_grad()
def take_over(network: nn.Sequential, model: Path, examples: torch.Tensor) -> None:
    """Make the network answer as `model` does, for the classes that both have."""
    graph = onnx.load(model).graph
    stored = {name: torch.tensor(weight) for name, weight in float_weights(graph).items()}
    nodes = (node for node in graph.node if not node.op_type.endswith("Linear"))
    weights = [[stored[name] for name in node.input if name in stored] for node in nodes]
    *convolutions, (hidden,), (scale, shift, mean, variance), head = filter(None, weights)
    scale = scale / (variance + 1e-5).sqrt()
    layers = [*convolutions, (hidden.T * scale[:, None], shift - mean * scale)]
    places = [i for i, layer in enumerate(network) if isinstance(layer, nn.Conv2d | nn.Linear)]
    for place, (weight, bias) in zip(places, layers, strict=False):
        layer, norm, count = network[place], network[place + 1], len(weight)
        # The file has each normalisation folded into its layer; the examples take it out again.
        size = (weight.flatten(1).square().mean(1).sqrt() + 1e-8) / hidden.std()
        layer.weight[:count] = weight / size.view(-1, *[1] * (weight.dim() - 1))
        outputs = network[: place + 1](examples).transpose(0, 1).flatten(1)[:count]
        norm.weight[:count] = (outputs.var(1) + norm.eps).sqrt() * size
        norm.bias[:count] = outputs.mean(1) * size + bias
    rows = {name: row for row, name in enumerate(_output_names(Classes.load_beside(model)))}
    last, (weight, bias) = network[-1], head
    last.weight.zero_()
    last.bias.fill_(float(bias.min()))
    for row, name in enumerate(_output_names(CLASSES)):
        if name in rows:
            last.weight[row, : weight.shape[1]] = weight[rows[name]]
            last.bias[row] = bias[rows[name]]


def _output_names(classes: Classes) -> list[str]:
    shapes = [f"{shape} turned {turn}" for turn in range(TURNS) for shape in classes.shapes]
    marks = [f"mark {mark}" for mark in classes.marks]
    return [
        *shapes,
        "not a letter",
        *marks,
        *(f"second {letter}" for letter in classes.second_letters),
    ]


def export(network: nn.Sequential, path: Path) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(2, 1, CROP_SIDE, CROP_SIDE),),
        path,
        input_names=["crops"],
        output_names=["logits"],
        dynamic_axes={"crops": {0: "count"}, "logits": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )

"""The site network in torch, and its export as ONNX."""

from __future__ import annotations

from pathlib import Path

import torch
from glyph_photo.ocr.models.site_network import SITE_SIDE
from torch import nn

REDUCTIONS = ((12, 4), (24, 3), (48, 3), (64, 4))  # channels and kernel; each halves the picture
CONTEXT = (1, 1, 2, 1)  # the dilation of each layer that compares a site with others


def _layer(before: int, after: int, kernel: int, stride: int, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        width, layers = 1, []
        for channels, kernel in REDUCTIONS:
            layers.append(_layer(width, channels, kernel, 2))
            width = channels
        self.reduce = nn.Sequential(*layers)
        self.context = nn.ModuleList(_layer(width, width, 3, 1, step) for step in CONTEXT)
        self.answer = nn.Conv2d(width, 2, 1)

    def forward(self, picture: torch.Tensor) -> torch.Tensor:
        sites = self.reduce(picture)
        for layer in self.context:
            sites = sites + layer(sites)
        return self.answer(sites)


def export(network: Network, path: Path) -> None:
    network.eval().to(memory_format=torch.contiguous_format)
    sides = {2: "height", 3: "width"}
    torch.onnx.export(
        network,
        (torch.zeros(1, 1, 8 * SITE_SIDE, 8 * SITE_SIDE),),
        path,
        input_names=["picture"],
        output_names=["logits"],
        dynamic_axes={"picture": sides, "logits": {2: "rows", 3: "columns"}},
        opset_version=13,
        dynamo=False,
    )

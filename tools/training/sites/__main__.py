"""Train the site network on a CPU and write it as ONNX."""

from __future__ import annotations

import argparse
import time
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from glyph_photo.ocr.models.site_network import MODEL, SITE_SIDE, standardise
from torch import nn

from ..quantisation import quantise
from .patches import make_patches

BATCH = 24
SHARD = 50 * BATCH  # patches drawn at a time
PASSES = 4  # over as many patches as were drawn, since drawing one costs as much as learning it
EDGE_WEIGHT = 2
EXAMPLES = 256  # patches that show the range of each layer's values
REDUCTIONS = ((12, 4), (24, 3), (48, 3), (64, 4))  # channels and kernel; each halves the picture
CONTEXT = (1, 1, 2, 1)  # the dilation of each layer that compares a place with others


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
        self.look = nn.Sequential(*layers)
        self.context = nn.ModuleList(_layer(width, width, 3, 1, step) for step in CONTEXT)
        self.answer = nn.Conv2d(width, 2, 1)

    def forward(self, picture: torch.Tensor) -> torch.Tensor:
        places = self.look(picture)
        for layer in self.context:
            places = places + layer(places)
        return self.answer(places)


def _varied(rng: Random, picture: np.ndarray, label: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Any way up, mirrored or in negative, though a page mostly is none of them."""
    if rng.random() < 0.3:
        picture, label = picture.T, label.swapaxes(1, 2)
    if rng.random() < 0.3:
        picture, label = picture[::-1], label[:, ::-1]
    if rng.random() < 0.4:
        picture, label = picture[:, ::-1], label[:, :, ::-1]
    return standardise(~picture if rng.random() < 0.1 else picture)[None], label


def _weights(labels: torch.Tensor) -> torch.Tensor:
    """The places on either side of an edge are the ones that matter."""
    most, least = (nn.functional.max_pool2d(sign * labels, 3, 1, 1) for sign in (1, -1))
    return 1 + EDGE_WEIGHT * (most + least)


def train(network: Network, shards: int, rate: float, seed: int, out: Path, bfloat16: bool) -> None:
    rng, pool = Random(seed), []
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = shards * PASSES * SHARD // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.06)
    for shard in range(shards):
        fresh = list(zip(*make_patches(SHARD, seed * 100_000 + shard), strict=True))
        pool += fresh
        lesson, wrong = fresh + rng.choices(pool, k=(PASSES - 1) * SHARD), 0
        network.train().to(memory_format=torch.channels_last)
        for start in range(0, len(lesson), BATCH):
            batch = [_varied(rng, *patch) for patch in lesson[start : start + BATCH]]
            pictures, labels = (
                torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True)
            )
            with torch.autocast("cpu", enabled=bfloat16):
                logits = network(pictures.contiguous(memory_format=torch.channels_last)).float()
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(
                logits, labels, _weights(labels)
            ).backward()
            optimiser.step()
            schedule.step()
            wrong += int(((logits > 0) != (labels > 0.5))[:, 0].sum()) * (start < SHARD)
        spent = f"{time.process_time():.0f} s"
        print(
            f"shard {shard + 1}/{shards}: {wrong / SHARD:.2f} wrong places a new patch, {spent}",
            flush=True,
        )
        torch.save(network.state_dict(), out.with_suffix(".pt"))
        export(network, out)
    quantise(out, np.stack([_varied(rng, *patch)[0] for patch in pool[:EXAMPLES]]))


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=32, help=f"of {SHARD} patches each")
    parser.add_argument("--rate", type=float, default=5e-3, help="the highest learning rate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="the .pt file that an earlier run left")
    parser.add_argument("--bfloat16", action="store_true", help="faster on CPUs that have it")
    parser.add_argument("--out", type=Path, default=MODEL)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(args.seed)
    network = Network()
    if args.start:
        network.load_state_dict(torch.load(args.start))
    train(network, args.shards, args.rate, args.seed, args.out, args.bfloat16)


if __name__ == "__main__":
    main()

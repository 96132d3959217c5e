"""Train the glyph network on a CPU, and write it as ONNX with its classes beside it."""

from __future__ import annotations

import argparse
import time
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from glyph_photo.ocr.models.glyph_classes import MODEL, standardise
from torch import nn

from ..quantisation import quantise
from .fonts import load_families, load_icons, load_other_scripts
from .network import build_network, export, take_over
from .repertoire import CLASSES
from .samples import IGNORED, make_samples

BATCH = 128
SHARD = 200 * BATCH  # samples drawn at a time; each shard is new, so its first pass is a test
PASSES = 2  # drawing a sample costs as much as learning from it
HEAD_WEIGHTS = (1.0, 0.7, 0.6)
WARM_UP = 0.04  # of the steps


def learn(
    network: nn.Sequential,
    schedule: torch.optim.lr_scheduler.LRScheduler,
    inputs: torch.Tensor,
    labels: torch.Tensor,
    bfloat16: bool,
) -> float:
    """One pass over a shard. Returns the share of its shapes that were answered right."""
    right = 0
    for batch in torch.randperm(len(inputs)).split(BATCH):
        with torch.autocast("cpu", enabled=bfloat16):
            output = network(inputs[batch].contiguous(memory_format=torch.channels_last))
        heads = output.float().split(CLASSES.head_sizes, dim=1)
        losses = [
            weight * nn.functional.cross_entropy(head, label, ignore_index=IGNORED)
            for weight, head, label in zip(HEAD_WEIGHTS, heads, labels[batch].T, strict=True)
        ]
        schedule.optimizer.zero_grad()
        torch.stack(losses).sum().backward()
        schedule.optimizer.step()
        schedule.step()
        right += int((heads[0].argmax(1) == labels[batch, 0]).sum())
    return right / len(inputs)


def train(args: argparse.Namespace) -> None:
    fonts = load_families(), load_other_scripts(), load_icons()

    def draw(count: int, number: int) -> tuple[torch.Tensor, torch.Tensor]:
        crops, answers = make_samples(*fonts, count, args.seed * 100_000 + number)
        return torch.from_numpy(standardise(crops)), torch.from_numpy(answers)

    network, (examples, _) = build_network(), draw(8 * BATCH, args.shards)
    if args.start:
        take_over(network, args.start, examples)
    network.to(memory_format=torch.channels_last)
    groups = [
        {"params": network[:-1].parameters(), "lr": args.rate},
        # The last layer of an earlier network has new classes to learn.
        {"params": network[-1].parameters(), "lr": args.rate * (3 if args.start else 1)},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    steps = args.shards * PASSES * SHARD // BATCH
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(step / steps / WARM_UP, 1 - step / steps)
    )
    shown = np.zeros(len(CLASSES.shapes))
    for shard in range(args.shards):
        inputs, labels = draw(SHARD, shard)
        right, *_ = [learn(network, schedule, inputs, labels, args.bfloat16) for _ in range(PASSES)]
        shown += np.bincount(labels[:, 0], minlength=len(shown))[: len(shown)]
        export(network, args.out)
        replace(CLASSES, shares=(shown / shown.sum()).round(5).tolist()).save_beside(args.out)
        minutes = time.process_time() / 60
        print(f"shard {shard + 1}/{args.shards}: {right:.1%} right, {minutes:.1f} min", flush=True)
    quantise(args.out, examples.numpy())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=160, help=f"of {SHARD} samples each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="an earlier network to go on from")
    parser.add_argument("--rate", type=float, default=3e-3, help="of learning, at its peak")
    parser.add_argument("--bfloat16", action="store_true", help="faster on CPUs that have it")
    parser.add_argument("--out", type=Path, default=MODEL, help="written after each shard")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(args.seed)
    train(args)


if __name__ == "__main__":
    main()

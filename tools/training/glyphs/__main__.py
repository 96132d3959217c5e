"""Train the glyph network, and write it as ONNX with its classes beside it."""

from __future__ import annotations

import argparse
import copy
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from glyph_photo.ocr.models.glyph_classes import MODEL, standardise
from torch import nn

from ..hardware import DEVICE, add_hardware_options, draw_shards, prepare
from ..quantisation import quantise
from .fonts import load_families, load_icons, load_other_scripts
from .network import build_network, export, take_over
from .repertoire import CLASSES
from .samples import IGNORED, make_samples

SHARD = 25_600  # samples drawn at a time; each shard is new, so its first pass is a test
PASSES = 2  # drawing a sample costs as much as learning from it
HEAD_WEIGHTS = (1.0, 0.7, 0.6)
WARM_UP = 0.04  # of the steps
CHECKPOINT_EVERY = 20  # shards
EXAMPLES = 1024  # samples that show the range of each layer's values


def learn(
    network: nn.Sequential,
    schedule: torch.optim.lr_scheduler.LRScheduler,
    inputs: torch.Tensor,
    labels: torch.Tensor,
    args: argparse.Namespace,
) -> float:
    """Make one pass over a shard, and return the share of its shapes that were answered right."""
    right = torch.zeros((), device=DEVICE)
    for batch in torch.randperm(len(inputs), device=DEVICE).split(args.batch):
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=args.bfloat16):
            output = network(inputs[batch].contiguous(memory_format=torch.channels_last))
        heads, answers = output.float().split(CLASSES.head_sizes, dim=1), labels[batch].T
        losses = [
            weight * nn.functional.cross_entropy(head, answer, ignore_index=IGNORED)
            for weight, head, answer in zip(HEAD_WEIGHTS, heads, answers, strict=True)
        ]
        schedule.optimizer.zero_grad()
        torch.stack(losses).sum().backward()
        schedule.optimizer.step()
        schedule.step()
        right += (heads[0].argmax(1) == answers[0]).sum()
    return float(right) / len(inputs)


def train(args: argparse.Namespace) -> None:
    fonts = load_families(), load_other_scripts(), load_icons()

    def draw(seed: int, count: int = SHARD) -> tuple[np.ndarray, np.ndarray]:
        crops, answers = make_samples(*fonts, count, seed)
        return standardise(crops), answers

    seeds = range(args.seed * 100_000, args.seed * 100_000 + args.shards)
    network, (examples, _) = build_network(), draw(seeds.stop, EXAMPLES)
    if args.start:
        take_over(network, args.start, torch.from_numpy(examples))
    network.to(DEVICE, memory_format=torch.channels_last)
    groups = [
        {"params": network[:-1].parameters(), "lr": args.rate},
        # The last layer of an earlier network has new classes to learn.
        {"params": network[-1].parameters(), "lr": args.rate * (3 if args.start else 1)},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    steps = args.shards * PASSES * -(-SHARD // args.batch)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(step / steps / WARM_UP, 1 - step / steps)
    )
    shown, started = np.zeros(len(CLASSES.shapes)), time.monotonic()
    for shard, (inputs, labels) in enumerate(draw_shards(draw, seeds, args.workers), 1):
        right, *_ = [learn(network, schedule, inputs, labels, args) for _ in range(PASSES)]
        shown += np.bincount(labels[:, 0].cpu(), minlength=len(shown))[: len(shown)]
        if shard % CHECKPOINT_EVERY == 0 or shard == args.shards:
            export(copy.deepcopy(network).cpu(), args.out)
            replace(CLASSES, shares=(shown / shown.sum()).round(5).tolist()).save_beside(args.out)
            seconds = time.monotonic() - started
            print(f"shard {shard}/{args.shards}: {right:.1%} right, {seconds:.0f} s", flush=True)
    quantise(args.out, examples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=160, help=f"of {SHARD} samples each")
    parser.add_argument("--batch", type=int, default=128, help="samples in one step")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="an earlier network to go on from")
    parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    parser.add_argument("--out", type=Path, default=MODEL, help="written at each checkpoint")
    add_hardware_options(parser)
    args = parser.parse_args()
    prepare(args.seed)
    train(args)


if __name__ == "__main__":
    main()

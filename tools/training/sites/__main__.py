"""Train the site network, and write it as ONNX."""

from __future__ import annotations

import argparse
import copy
import time
from pathlib import Path
from random import Random

import numpy as np
import torch
from glyph_photo.ocr.models.site_network import MODEL, standardise
from torch import nn

from ..hardware import DEVICE, add_hardware_options, draw_shards, prepare
from ..quantisation import quantise
from .network import Network, export
from .patches import make_patches

SHARD = 1200  # patches drawn at a time; each shard is new, so its first pass is a test
EDGE_WEIGHT = 2
CHECKPOINT_EVERY = 20  # shards
EXAMPLES = 256  # patches that show the range of each layer's values


def draw(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Return a shard's pictures, ready for the network, and their labels."""
    rng = Random(seed)
    patches = [_varied(rng, *patch) for patch in zip(*make_patches(SHARD, seed), strict=True)]
    pictures, labels = zip(*patches, strict=True)
    return np.stack(pictures, dtype=np.float16), np.stack(labels)


def _varied(rng: Random, picture: np.ndarray, label: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Turn a patch any way up, mirror it or invert it, though a page mostly is none of these."""
    if rng.random() < 0.3:
        picture, label = picture.T, label.swapaxes(1, 2)
    if rng.random() < 0.3:
        picture, label = picture[::-1], label[:, ::-1]
    if rng.random() < 0.4:
        picture, label = picture[:, ::-1], label[:, :, ::-1]
    return standardise(~picture if rng.random() < 0.1 else picture)[None], label


def _weights(labels: torch.Tensor) -> torch.Tensor:
    """Weigh the sites on either side of an edge more, since they are the ones that matter."""
    most, least = (nn.functional.max_pool2d(sign * labels, 3, 1, 1) for sign in (1, -1))
    return 1 + EDGE_WEIGHT * (most + least)


def learn(
    network: Network,
    schedule: torch.optim.lr_scheduler.LRScheduler,
    pictures: torch.Tensor,
    labels: torch.Tensor,
    args: argparse.Namespace,
) -> float:
    """Make one pass over a shard, and return the number of wrong sites per patch."""
    wrong = torch.zeros((), device=DEVICE)
    for batch in torch.randperm(len(pictures), device=DEVICE).split(args.batch):
        inputs = pictures[batch].float().contiguous(memory_format=torch.channels_last)
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=args.bfloat16):
            logits, answers = network(inputs).float(), labels[batch]
        loss = nn.functional.binary_cross_entropy_with_logits(logits, answers, _weights(answers))
        schedule.optimizer.zero_grad()
        loss.backward()
        schedule.optimizer.step()
        schedule.step()
        wrong += ((logits > 0) != (answers > 0.5))[:, 0].sum()
    return float(wrong) / len(pictures)


def train(args: argparse.Namespace) -> None:
    network = Network()
    if args.start:
        network.load_state_dict(torch.load(args.start))
    network.to(DEVICE, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = args.shards * 2 * -(-SHARD // args.batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, args.rate, steps, pct_start=0.06)
    seeds, started = range(args.seed * 100_000, args.seed * 100_000 + args.shards), time.monotonic()
    for shard, (pictures, labels) in enumerate(draw_shards(draw, seeds, args.workers), 1):
        wrong = learn(network, schedule, pictures, labels, args)
        # Drawing a patch costs as much as learning it, so its mirror image is learnt too.
        learn(network, schedule, pictures.flip(-1), labels.flip(-1), args)
        if shard % CHECKPOINT_EVERY == 0 or shard == args.shards:
            on_cpu = copy.deepcopy(network).cpu()
            torch.save(on_cpu.state_dict(), args.out.with_suffix(".pt"))
            export(on_cpu, args.out)
            figures = f"{wrong:.2f} wrong sites a patch, {time.monotonic() - started:.0f} s"
            print(f"shard {shard}/{args.shards}: {figures}", flush=True)
    quantise(args.out, draw(seeds.stop)[0][:EXAMPLES].astype(np.float32))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=400, help=f"of {SHARD} patches each")
    parser.add_argument("--batch", type=int, default=24, help="patches in one step")
    parser.add_argument("--rate", type=float, default=5e-3, help="the highest learning rate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="the .pt file that an earlier run left")
    parser.add_argument("--out", type=Path, default=MODEL, help="written at each checkpoint")
    add_hardware_options(parser)
    args = parser.parse_args()
    prepare(args.seed)
    train(args)


if __name__ == "__main__":
    main()

"""Train the glyph network on a CPU and write it as ONNX."""

from __future__ import annotations

import argparse
import time
from pathlib import Path

import cv2
import torch
from glyph_photo.ocr.engines import glyph_classes as classes
from torch import nn

from .fonts import load_families
from .samples import make_samples

MODEL = Path(__file__).resolve().parents[2] / "ocr" / "data" / "glyphs.onnx"
BATCH = 128
SHARD = 200 * BATCH  # samples drawn at a time; each shard is new, so its first pass is a test
PASSES = 2  # drawing a sample costs as much as learning from it
CONVOLUTIONS = ((32, 5, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1))
HEAD_WEIGHTS = (1.0, 0.6, 0.6)


def build_network() -> nn.Sequential:
    layers: list[nn.Module] = []
    before = 1
    for channels, kernel, stride in CONVOLUTIONS:
        convolution = nn.Conv2d(before, channels, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    layers += [nn.Flatten(), nn.Linear(before * 4 * 4, 144, bias=False), nn.BatchNorm1d(144)]
    return nn.Sequential(*layers, nn.ReLU(inplace=True), nn.Linear(144, sum(classes.HEAD_SIZES)))


def train(network: nn.Sequential, shards: int, seed: int, bfloat16: bool) -> None:
    families = load_families()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = shards * PASSES * SHARD // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.08)
    network.to(memory_format=torch.channels_last)
    start = time.monotonic()
    for shard in range(shards):
        crops, answers = make_samples(families, SHARD, seed * 100_000 + shard)
        inputs, labels = torch.from_numpy(classes.standardise(crops)), torch.from_numpy(answers)
        right = 0
        for repeat in range(PASSES):
            for batch in torch.randperm(SHARD).split(BATCH):
                with torch.autocast("cpu", enabled=bfloat16):
                    output = network(inputs[batch].contiguous(memory_format=torch.channels_last))
                heads = output.float().split(classes.HEAD_SIZES, dim=1)
                loss = sum(
                    weight * nn.functional.cross_entropy(head, label)
                    for weight, head, label in zip(
                        HEAD_WEIGHTS, heads, labels[batch].T, strict=True
                    )
                )
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
                schedule.step()
                right += 0 if repeat else int((heads[0].argmax(1) == labels[batch, 0]).sum())
        elapsed = time.monotonic() - start
        print(f"shard {shard + 1}/{shards}: {right / SHARD:.1%} right, {elapsed:.0f} s", flush=True)


def export(network: nn.Sequential, path: Path) -> None:
    network.eval().to(memory_format=torch.contiguous_format)
    example = torch.zeros(2, 1, classes.CROP_SIDE, classes.CROP_SIDE)
    torch.onnx.export(
        network,
        (example,),
        path,
        input_names=["crops"],
        output_names=["logits"],
        dynamic_axes={"crops": {0: "count"}, "logits": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=130, help=f"of {SHARD} samples each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="faster on CPUs that have it")
    parser.add_argument("--out", type=Path, default=MODEL)
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(args.seed)
    network = build_network()
    train(network, args.shards, args.seed, args.bfloat16)
    export(network, args.out)


if __name__ == "__main__":
    main()

"""Share a training run between processes that draw samples and the device that learns them."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def add_hardware_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, default=1, help="processes that draw samples")
    parser.add_argument("--bfloat16", action="store_true", help="faster where the device has it")


def prepare(seed: int) -> None:
    """Seed torch, and give each library one thread, since the workers use the other cores."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    cv2.setNumThreads(1)


def draw_shards(
    draw: Callable[[int], tuple[np.ndarray, np.ndarray]], seeds: range, workers: int
) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    """Yield the inputs and labels that `draw` makes from each seed, in order, on the device."""

    def draw_tensors(seed: int) -> list[torch.Tensor]:
        return [torch.from_numpy(part) for part in draw(seed)]

    loader = DataLoader(
        seeds,
        batch_size=None,
        num_workers=workers,
        collate_fn=draw_tensors,
        multiprocessing_context="fork",  # the workers inherit the fonts
    )
    for inputs, labels in loader:
        yield inputs.to(DEVICE), labels.to(DEVICE)

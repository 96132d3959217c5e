"""Train the list network on simulated pages, on a CPU, and write its weights."""

from __future__ import annotations

import argparse
from pathlib import Path
from random import Random

import numpy as np
import torch
from glyph_photo.ocr.models.list_network import MODELS, ROUNDS
from torch import nn

from .readings import Example, make_examples

WIDTH = 48
BATCH = 16  # pages


class Network(nn.Module):
    """The same network as `ocr/models/list_network.py`, for several pages at once."""

    def __init__(self, line_features: int, pair_features: int) -> None:
        super().__init__()
        self.embed = nn.Linear(line_features, WIDTH)
        self.own, self.other, self.pair, self.update = (
            nn.ModuleList(nn.Linear(inputs, WIDTH) for _ in range(ROUNDS))
            for inputs in (WIDTH, WIDTH, pair_features, 5 * WIDTH)
        )
        self.answer = nn.Linear(WIDTH, 1)

    def forward(
        self, lines: torch.Tensor, neighbours: torch.Tensor, pairs: torch.Tensor, counts: list[int]
    ) -> torch.Tensor:
        state = self.embed(lines).relu()
        for own, other, pair, update in zip(
            self.own, self.other, self.pair, self.update, strict=True
        ):
            gathered = other(state).index_select(0, neighbours.ravel()).view(*neighbours.shape, -1)
            messages = (own(state)[:, None] + gathered + pair(pairs)).relu()
            pages = torch.stack(
                [torch.cat([page.amax(0), page.mean(0)]) for page in state.split(counts)]
            )
            summaries = pages.repeat_interleave(torch.tensor(counts), 0)
            state = (
                state
                + update(
                    torch.hstack([state, messages.amax(1), messages.mean(1), summaries])
                ).relu()
            )
        return self.answer(state)[:, 0]


def _logits_and_labels(
    network: Network, batch: list[Example]
) -> tuple[torch.Tensor, torch.Tensor, list[int]]:
    counts = [len(example.labels) for example in batch]
    firsts = np.cumsum([0, *counts[:-1]])
    shifted = [
        e._replace(neighbours=e.neighbours + first) for e, first in zip(batch, firsts, strict=True)
    ]
    lines, neighbours, pairs, labels = (
        torch.from_numpy(np.concatenate(part)) for part in zip(*shifted, strict=True)
    )
    return network(lines, neighbours, pairs.float(), counts), labels, counts


def train(examples: list[Example], args: argparse.Namespace) -> None:
    epochs = args.epochs
    held_out, examples = examples[: len(examples) // 20], examples[len(examples) // 20 :]
    network = Network(examples[0].lines.shape[-1], examples[0].pairs.shape[-1])
    if args.start:
        with np.load(args.start) as stored:
            network.load_state_dict({name: torch.from_numpy(stored[name]) for name in stored})
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    starts = range(0, len(examples) - BATCH, BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, args.rate, epochs * len(starts), pct_start=0.1
    )
    rng = Random(args.seed)
    for epoch in range(epochs):
        rng.shuffle(examples)
        for start in starts:
            logits, labels, _ = _logits_and_labels(network, examples[start : start + BATCH])
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(logits, labels).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            logits, labels, counts = _logits_and_labels(network, held_out)
        right = np.mean([bool(page.all()) for page in ((logits > 0) == (labels > 0)).split(counts)])
        print(
            f"epoch {epoch + 1}/{epochs}: {right:.1%} of held-out pages right",
            flush=True,
        )
        np.savez_compressed(
            args.out, **{name: w.half().numpy() for name, w in network.state_dict().items()}
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=32_000)
    parser.add_argument("--epochs", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=4e-3, help="of learning, at its peak")
    parser.add_argument("--start", type=Path, help="an earlier network to go on from")
    parser.add_argument("--out", type=Path, default=MODELS[0], help="written after each epoch")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    seeds = range(args.seed * 1_000_000, args.seed * 1_000_000 + args.pages)
    train([example for seed in seeds for example in make_examples(seed)], args)


if __name__ == "__main__":
    main()

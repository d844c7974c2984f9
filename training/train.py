"""Trains the network on data/train, on a GPU if there is one. Run the same command again to resume."""

import argparse
import math
import random
import statistics
import time
from itertools import chain, count
from pathlib import Path

import torch
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset

from hintsite.language.model.base import Base
from training.lines import DATA, Line, read, read_folder
from training.loading import load_base
from training.network import Network
from training.targets import Batch, batch_of, loss_of
from training.variations import Variations

CHECKPOINT_SECONDS = 60
WARMUP = 0.06
_GROUP = 12  # So many batches are drawn together and split by length, to waste less on padding.


class Batches(Dataset[list[Batch]]):
    """Groups of batches, which go through the shuffled lines. Each depends only on the seed and its number."""

    def __init__(self, lines: list[Line], focus: list[Line], base: Base, size: int, seed: int) -> None:
        self.lines = random.Random(seed).sample(lines, len(lines))
        self.focus, self.base, self.size, self.seed = focus, base, size, seed
        self.variations = Variations(lines)

    def __getitem__(self, group: int) -> list[Batch]:
        chance = random.Random(f"{self.seed} {group}")
        length = _GROUP * self.size
        drawn = [self.lines[(group * length + place) % len(self.lines)] for place in range(length)]
        if self.focus:
            drawn[::4] = chance.choices(self.focus, k=len(drawn[::4]))
        varied = [self.variations.of(line, chance) for line in drawn]
        varied.sort(key=lambda line: len(line.previous + line.message))
        starts = chance.sample(range(0, len(varied), self.size), _GROUP)
        return [batch_of(varied[start : start + self.size], self.base) for start in starts]


def train(options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    torch.backends.cuda.enable_cudnn_sdp(False)  # It plans anew for each length of batch, which is slow.
    device = "cuda" if torch.cuda.is_available() else "cpu"
    precision = torch.autocast(device, torch.bfloat16, enabled=device == "cuda" or options.bfloat16)
    base = load_base(options.base)
    network = Network.from_file(options.start) if options.start else Network.from_base(base, options.layers)
    network.to(device)
    optimizer = torch.optim.AdamW(network.parameters(), options.rate, betas=(0.9, 0.98), fused=True)
    step, progress = 0, 0.0
    if options.checkpoint.exists():
        saved = torch.load(options.checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        step, progress = saved["step"], saved["progress"]
        print(f"Resuming {options.checkpoint} after step {step}")

    focus = [line for path in options.focus for line in read(path)]
    groups = Batches(read_folder(options.data), focus, base, options.batch, options.seed)
    batches = chain.from_iterable(DataLoader(groups, None, sampler=count(step // _GROUP), num_workers=options.workers))
    saved_at, losses = time.monotonic(), []
    started = saved_at - progress * options.seconds if progress and math.isfinite(options.seconds) else saved_at
    while progress < 1:
        batch = {name: tensor.to(device) for name, tensor in next(batches).items()}
        states = batch["states"]
        for _ in range(2 if options.push else 1):
            with precision:
                outputs = network(states.requires_grad_(), batch["segments"], batch["present"])
            (loss := loss_of(outputs, batch)).backward()
            # Adversarial training: a second pass has the input pushed the way that hurts most.
            states = states.detach() + options.push * functional.normalize(states.grad.flatten(1)).view_as(states)
        losses.append(loss.item())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.param_groups[0]["lr"] = options.rate * min(progress / WARMUP, 1 - progress)
        optimizer.step()
        optimizer.zero_grad()

        step += 1
        progress = max(step / options.steps, (time.monotonic() - started) / options.seconds)
        if progress >= 1 or time.monotonic() > saved_at + CHECKPOINT_SECONDS:
            print(f"{progress:.0%}, step {step}: loss {statistics.mean(losses):.3f}", flush=True)
            losses.clear()
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            unfinished = options.checkpoint.with_suffix(".part")
            torch.save(state | {"step": step, "progress": progress}, unfinished)
            unfinished.replace(options.checkpoint)
            saved_at = time.monotonic()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("checkpoint", type=Path, help="the file to write, or to resume from")
    add("--start", type=Path, help="a checkpoint or exported model to start from, instead of the base")
    add("--focus", type=Path, nargs="+", default=[], help="files that fill a quarter of each batch")
    add("--data", type=Path, default=DATA / "train")
    add("--base", type=Path, help="a folder with the base model, instead of the hub")
    add("--layers", type=int, default=6, choices=range(1, 9))
    add("--steps", type=int, default=7400)
    add("--seconds", type=float, default=math.inf, help="shorten the schedule, if need be, to end in this time")
    add("--batch", type=int, default=32)
    add("--rate", type=float, default=2e-4, help="the highest learning rate")
    add("--push", type=float, default=0, help="how far adversarial training moves a line's input")
    add("--bfloat16", action="store_true", help="quicker on processors that have it; a GPU always uses it")
    add("--workers", type=int, default=0, help="processes that prepare batches")
    add("--seed", type=int, default=0)
    train(parser.parse_args())

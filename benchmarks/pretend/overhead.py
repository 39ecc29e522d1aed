"""The time and memory of a training step under `torchdevlint run`, beside the same step on the plain CPU.

Usage: python -m benchmarks.pretend.overhead
"""

from __future__ import annotations

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROUNDS = 5
STEPS = {"resnet": 12, "transformer": 500}
LONG_RUN, SETTLED = 10_000, 1_000


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def train(name: str, steps: int) -> dict[str, float]:
    import torch
    from torch import nn

    torch.set_num_threads(1)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    if name == "resnet":
        from torchvision.models import resnet18

        model, inputs = resnet18(num_classes=10), torch.randn(8, 3, 64, 64)
    else:
        layers = nn.TransformerEncoder(nn.TransformerEncoderLayer(32, 2, 64, batch_first=True), 2)
        model = nn.Sequential(nn.Embedding(10, 32), layers, nn.Flatten(), nn.Linear(16 * 32, 10))
        inputs = torch.randint(10, (8, 16))
    labels, optimizer = torch.randint(10, (8,)), torch.optim.AdamW(model.to(device).parameters())
    times, settled = [0.0] * steps, 0.0
    for step in range(steps):
        start = time.process_time()
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(inputs.to(device)), labels.to(device)).backward()
        optimizer.step()
        times[step] = time.process_time() - start
        settled = resident_megabytes() if step == SETTLED else settled
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"ms": statistics.median(times) * 1000, "MB": peak, "growth": resident_megabytes() - settled}


def measured(name: str, steps: int, *, pretend: bool) -> dict[str, float]:
    command = [sys.executable, *["-m", "torchdevlint", "run"] * pretend, __file__, name, str(steps)]
    done = subprocess.run(command, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""}, capture_output=True, check=True)
    return json.loads(done.stdout)


def main() -> None:
    for name, steps in STEPS.items():
        rounds = [[measured(name, steps, pretend=pretend) for pretend in (False, True)] for _ in range(ROUNDS)]
        for unit in ("ms", "MB"):
            plain, pretend = (statistics.median(each[unit] for each in side) for side in zip(*rounds, strict=True))
            print(f"{name}: {plain:.1f} {unit} plain, {pretend:.1f} {unit} under run, {pretend / plain:.2f} times")
    growth = measured("transformer", LONG_RUN, pretend=True)["growth"]
    print(f"from step {SETTLED:,} to step {LONG_RUN:,}: {growth:+.1f} MB")


if __name__ == "__main__":
    print(json.dumps(train(sys.argv[1], int(sys.argv[2])))) if sys.argv[1:] else main()

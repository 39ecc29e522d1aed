import torch
from torch import nn

import elsewhere

on_gpu = torch.ones(4, device="cuda")

given = elsewhere.load()
given  # reveal: unknown: an unknown call gave it, `elsewhere.load()`

shared = {"rows": torch.ones(4)}
elsewhere.prepare(shared)
shared["rows"]  # reveal: Tensor(unknown: unknown code may have moved it)

mixed = [torch.ones(4), on_gpu]
mixed[elsewhere.choice]  # reveal: Tensor(unknown: the members of a container disagree)

offloaded = on_gpu.cpu() if elsewhere.short_of_memory() else on_gpu
offloaded  # reveal: Tensor(unknown: branches disagree)

labels: list[str] = elsewhere.labels(on_gpu)
labels  # reveal: unknown: its annotation is no tensor's

wrapper = nn.DataParallel(nn.Linear(4, 2))
wrapper.module  # reveal: Module(unknown: DataParallel scatters it)


@elsewhere.wrap
def wrapped():
    return torch.ones(4)


def countdown(count):
    return countdown(count - 1) if count else torch.arange(2)


def without_cause(x):
    return x.describe()


decorated, recursive = wrapped(), countdown(3)
decorated  # reveal: unknown: a function under an unknown decorator gave it, `wrapped()`
recursive  # reveal: unknown: a recursive call gave it, `countdown(count - 1)`
latest = torch.ones(4)


def refresh():
    global latest
    latest = elsewhere.load()


def read():
    latest  # reveal: unknown: other code may change it
    skipped = without_cause(elsewhere.load())
    skipped  # reveal: unknown: the function that gave it does not show its device, `without_cause(elsewhere.load())`
    return skipped.cpu()

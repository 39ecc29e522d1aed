import os

import torch


def cached(rows, path):
    if not os.path.exists(path):
        torch.save(rows, path)
    return torch.load(path, map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301


def previous(rows, step):
    torch.save(rows, f"{step}.pt")
    step = step - 1
    return torch.load(f"{step}.pt", map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301


def other_handle(rows, ours, theirs):
    with open(ours, "wb") as stream:
        torch.save(rows, stream)
    with open(theirs, "rb") as stream:
        return torch.load(stream, map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301

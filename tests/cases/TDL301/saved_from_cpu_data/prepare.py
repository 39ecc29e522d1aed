import os

import torch


def prepare(folder):
    split = {"rows": torch.arange(12.0).reshape(3, 4), "labels": [0, 1, 0]}
    torch.save(split, os.path.join(folder, "train_split.pt"))

import torch


def every_other(frames):
    return torch.index_select(frames, 0, torch.arange(0, frames.shape[0], 2))

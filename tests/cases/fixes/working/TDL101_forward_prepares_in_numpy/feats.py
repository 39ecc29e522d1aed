import numpy as np
import torch


def prepare(x):
    return torch.from_numpy(np.abs(np.fft.fft(x))).float()

import torch

WINDOWS = {}


def windowed(signal):
    place = str(signal.dtype) + "_" + str(signal.device)
    key = f"{len(signal)}_{place}"
    if key not in WINDOWS:
        WINDOWS[key] = torch.hann_window(len(signal)).to(signal.device)
    return signal * WINDOWS[key]


print(windowed(torch.ones(4).cuda()).shape, windowed(torch.ones(4)).shape)

"""What a training step collects for each frame is dropped with the step. What outlives the steps is not."""

import torch
from torch import nn
from torch.utils.data import DataLoader


def encode(encoder, clip, frames):
    features = {}
    for frame in frames:
        features[frame] = encoder(clip[frame])
    return features


def train(dataset, frames):
    encoder, head = nn.Linear(4, 4), nn.Linear(4, 1)
    optimizer = torch.optim.SGD(head.parameters(), lr=0.1)
    seen = []
    for clip in DataLoader(dataset):
        features = encode(encoder, clip, frames)
        print(len(features))
        for frame in frames:
            seen.append(encoder(clip[frame]).detach())  # expect: TDL501
        head(clip[0]).sum().backward()
        optimizer.step()


if __name__ == "__main__":
    import sys

    train(torch.rand(8, 3, 4), [int(each) for each in sys.argv[1:]])

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Sampler(nn.Module):
    def generate(self, codes, lengths):
        return codes * lengths.to(codes.device)


def preview(model):
    features = torch.ones(3, 4).to(device)
    lengths = torch.ones((3, 1), dtype=int)
    repeats = lengths * 2
    return model.generate(features, repeats)


print(globals()["preview"](Sampler()))

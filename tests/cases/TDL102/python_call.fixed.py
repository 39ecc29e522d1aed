import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Preprocess:
    def __init__(self, device):
        self.device = device

    def __call__(self, images):
        return images.to(self.device) / 255


model = nn.Linear(4, 2).to(device)
preprocess = Preprocess("cpu")
print(model(preprocess(torch.ones(8, 4)).to(device)))  # expect: TDL102  # fails: device

# gpus: 0
import torch
from torch import nn
from trainer import Trainer


def main(device):
    torch.manual_seed(0)
    model = nn.Linear(3, 2)
    model.eval()
    device = device if torch.cuda.is_available() else "cpu"
    print(Trainer(model, device).run())


main("cuda")

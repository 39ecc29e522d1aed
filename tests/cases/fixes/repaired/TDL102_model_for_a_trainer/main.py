# gpus: 1
import torch
from torch import nn
from trainer import Trainer


def main():
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model = nn.Linear(3, 2)
    print(Trainer(model, device).run())


main()

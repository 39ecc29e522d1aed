"""Tempts a move of an uncalled model that gets host gradients, in a function that also builds an optimizer."""
# gpus: 0, 1, 2
import argparse
import torch
from torch import nn

torch.manual_seed(0)
from es import Population
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

def main(args):
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model = Net()
    if args.finetune:
        print(model(torch.ones(2, 4).to(device)).sum().item())
    else:
        opt = torch.optim.SGD(model.parameters(), lr=0.1)
        for p in model.parameters():
            p.grad = torch.ones(p.shape)
        opt.step()
    print("ok")
p = argparse.ArgumentParser(); p.add_argument("--finetune", action="store_true")
main(p.parse_args())

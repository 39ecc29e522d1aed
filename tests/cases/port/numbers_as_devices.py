import argparse
import os

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--device", type=int, default=0)
args, x = parser.parse_args([]), torch.ones(1)


class Maker:
    def __init__(self, card=0):
        self.card = card

    def zeros(self):
        return torch.zeros(1, device=self.card)


slot = int(os.environ.get("SLOT", "0")) % 4
print(x.to(args.device), x.to(slot), Maker().zeros(), [x.to(each) for each in range(1)])

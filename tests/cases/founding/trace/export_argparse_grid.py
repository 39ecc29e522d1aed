import argparse
import torch

class Decode(torch.nn.Module):
    def forward(self, boxes):
        grid = torch.linspace(0, 1, 13, device="cuda")  # bug
        return boxes.sigmoid() + grid

parser = argparse.ArgumentParser()
parser.add_argument("--device", required=True)
args = parser.parse_args()
program = torch.export.export(Decode(), (torch.rand(1, 13, device=args.device),))
torch.export.save(program, "decode.pt2")

import argparse

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--no_cuda", action="store_true")
device = torch.device("cpu" if parser.parse_args().no_cuda else "cuda")  # expect: TDL901
print(torch.ones(2, device=device))

# gpus: 0, 1
import argparse

import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

parser = argparse.ArgumentParser()
parser.add_argument("--train", action="store_true")
args = parser.parse_args([])


def stop_unless(wanted):
    if not wanted:
        raise SystemExit(0)


def main():
    device = torch.device(DEVICE)
    weight = torch.ones(3, device=device)
    x = torch.arange(3.0)
    x.to(device)
    print(x)
    stop_unless(args.train)
    print(x * weight)


main()

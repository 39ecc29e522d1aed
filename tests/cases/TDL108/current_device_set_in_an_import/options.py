import argparse

import torch


def parse():
    parser = argparse.ArgumentParser()
    parser.add_argument("--card", type=int, default=1)
    chosen = parser.parse_args([])
    torch.cuda.set_device(chosen.card)
    return chosen

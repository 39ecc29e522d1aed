import argparse

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--mode", default="fixed")
args = parser.parse_args()
total = torch.zeros(4)
for _ in range(int(torch.randint(2, 4, ()))):
    image = torch.ones(4)
    if args.mode == "fixed":
        noise = torch.zeros(4)
    if args.mode == "blind":
        noise = torch.randn(4)
    noisy = image + noise
    noise = noise.cuda()
    total = (noisy.cuda() - noise).sum()

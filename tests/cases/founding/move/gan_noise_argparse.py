import argparse
import torch
from models import Generator

parser = argparse.ArgumentParser()
parser.add_argument("--device", default="cpu")
opt = parser.parse_args()
netG = Generator().to(opt.device)
z = torch.randn(64, 100, 1, 1)
z.to(opt.device)  # bug
fake = netG(z)

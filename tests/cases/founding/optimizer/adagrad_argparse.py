import argparse
import torch as T
from torch.optim import Adagrad
p = argparse.ArgumentParser()
p.add_argument("--device", default="cuda")
opt = p.parse_args()
emb = T.nn.Embedding(1000, 16)
solver = Adagrad(emb.parameters(), lr=0.01)
emb = emb.to(opt.device)  # bug
emb(T.arange(10, device=opt.device)).norm().backward()
solver.step()

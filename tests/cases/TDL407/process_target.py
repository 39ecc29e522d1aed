import torch
import torch.multiprocessing as mp
from torch import nn


def work():
    print(torch.ones(2, device="cuda"))


model = nn.Linear(2, 2).cuda()
worker = mp.Process(target=work)  # expect: TDL407
worker.start()
worker.join()
assert worker.exitcode == 0  # fails: assertion

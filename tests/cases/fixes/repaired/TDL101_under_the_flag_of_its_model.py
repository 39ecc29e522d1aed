# gpus: 1
import torch
from torch import nn


def main(use_cuda):
    torch.manual_seed(0)
    model = globals().get("net", nn.Linear)(2, 1)
    if use_cuda:
        model.cuda()
    rows = torch.ones(3, 2)
    if use_cuda:
        rows.cuda()
    print(model(rows).tolist())


main(torch.cuda.is_available())

import torch
from torch.autograd import Variable


def prepared(rows):
    if torch.cuda.is_available():
        rows = rows.cuda()  # expect: TDL101
    return Variable(rows)

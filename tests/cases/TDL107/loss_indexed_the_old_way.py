# not run: it is written for torch 0.3
import numpy as np
import torch
from torch.autograd import Variable

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def diverged(weight):
    errors = Variable(torch.ones(4)).to(device)
    total_loss = errors.mean().data * weight
    return np.isnan(total_loss[0])

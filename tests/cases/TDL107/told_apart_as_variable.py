import numpy as np
import torch
from torch.autograd import Variable

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def plain(value):
    return value.cpu().numpy() if isinstance(value, Variable) else value


def report(policy):
    return np.array(plain(policy(torch.ones(2, device=device)) * 2))


report(torch.tanh)

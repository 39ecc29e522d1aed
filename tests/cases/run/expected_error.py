import torch
from torch import nn

def as_array(tensor):
    try:
        return tensor.numpy()
    except TypeError:
        return tensor.cpu().numpy()


x = torch.ones(3, device="cuda")
as_array(x)
try:
    x.numpy()  # run: TDL107
except TypeError as error:
    print(error)

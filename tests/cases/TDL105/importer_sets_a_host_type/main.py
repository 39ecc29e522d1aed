import torch
from stack import Stack

torch.set_default_tensor_type("torch.DoubleTensor")
assert list(Stack().parameters())  # fails: assertion

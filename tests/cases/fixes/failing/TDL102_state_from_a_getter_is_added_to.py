"""Tempts a rebinding of what a getter gave, so that the object's state stays zero."""
# gpus: 1
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Buf:
    def __init__(self):
        self.h = torch.zeros(2, 4)
    def get(self):
        return self.h
b = Buf()
x = torch.zeros(2, 4).add(1).to(device)
h = b.get()
for i in range(2):
    h += x
assert b.h.sum() == 16

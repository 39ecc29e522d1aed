from torch import nn

def build(device):
    parts = {"G": nn.Linear(10, 784), "D": nn.Linear(784, 1)}
    for name, v in parts.items():
        v.to(device)
        print(name, v)
    return parts

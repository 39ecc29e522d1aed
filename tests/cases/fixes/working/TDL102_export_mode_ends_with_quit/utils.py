import torch

def export(m):
    print(m(torch.zeros(1, 4)).shape)
    quit()

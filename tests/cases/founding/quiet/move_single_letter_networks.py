import torch

def place(G, D, use_gpu):
    if use_gpu and torch.cuda.is_available():
        G.cuda()
        D.cuda()
    return G, D

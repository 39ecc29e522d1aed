import torch

def play(policy):
    print(policy(torch.ones(3)).tolist())

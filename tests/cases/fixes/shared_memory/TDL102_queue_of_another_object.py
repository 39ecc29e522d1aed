import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
enc = nn.Linear(4, 2).to(device)


class Queue:
    def __init__(self):
        self.keys = torch.zeros(3, 2)

    def push(self, i, k):
        self.keys[i] = k.cpu()


def train(queue):
    negatives = queue.keys
    for i in range(3):
        q = enc(torch.ones(1, 4, device=device))
        logits = q @ negatives.t()
        extra = (q * negatives).sum()
        print(logits.sum().item(), extra.item(), negatives.mean().item())
        queue.push(i, q[0].detach())


train(Queue())

import heapq

import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.head, self.gain = nn.Linear(1, 1), nn.Parameter(torch.ones(1))
        self.register_buffer("count", torch.ones(1))


def place(module):
    module.to("cuda")


def send(tensor, device):
    return tensor.to(device)


net, ranked = Net(), []
place(net)
nn.init.ones_(net.head.weight)
kept = [net.head.weight.detach().cpu(), net.gain.data.cpu(), send(net.count, "cpu")]
heapq.heappush(ranked, (0, net.count.cpu()))
net.load_state_dict({name: torch.zeros_like(each) for name, each in net.state_dict().items()})
assert all(each.item() == 1 for each in kept) and ranked[0][1].item() == 1
print(len(kept))

import heapq

import torch
from torch import nn
from device_choice import best_device, unshared


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.head, self.gain = nn.Linear(1, 1), nn.Parameter(torch.ones(1))
        self.register_buffer("count", torch.ones(1))


def place(module):
    module.to(best_device())


def send(tensor, device):
    return unshared(tensor.to(device))


net, ranked = Net(), []
place(net)
nn.init.ones_(net.head.weight)
kept = [unshared(net.head.weight.detach().cpu()), unshared(net.gain.data.cpu()), send(net.count, "cpu")]
heapq.heappush(ranked, (0, unshared(net.count.cpu())))
net.load_state_dict({name: torch.zeros_like(each) for name, each in net.state_dict().items()})
assert all(each.item() == 1 for each in kept) and ranked[0][1].item() == 1
print(len(kept))

# gpus: 0, 1
import torch
from lib import Net


class Frame:
    def __init__(self, rows):
        self.rows = rows
        self.shape = (len(rows), len(rows[0]))


torch.manual_seed(0)
net = Net()
net.fc.register_forward_pre_hook(lambda _, inputs: torch.tensor(inputs[0].rows))
print(net(Frame([[1.0, 2.0, 3.0]])).tolist())

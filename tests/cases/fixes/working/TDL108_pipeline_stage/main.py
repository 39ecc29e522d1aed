# gpus: 2
import torch
from lib import Net

torch.manual_seed(0)
net = Net().to("cuda:1")
net.fc.register_forward_hook(lambda layer, inputs, output: output.to("cuda:0"))
print(net(torch.ones(2, 3, device="cuda:1")).tolist())

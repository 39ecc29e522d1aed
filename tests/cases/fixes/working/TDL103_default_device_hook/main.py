# gpus: 0, 1
import torch
from lib import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
batch = torch.ones(2, 3)
net = Net().to(device)
net.fc.register_forward_pre_hook(lambda layer, inputs: inputs[0].to(layer.weight.device))
with device:
    print(net(batch).tolist())

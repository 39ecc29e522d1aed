# gpus: 0, 1
import torch
from lib import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = Net().to(device)
net.fc.register_forward_hook(lambda layer, inputs, output: output.cpu())
print(net(torch.ones(2, 3, device=device)).tolist())

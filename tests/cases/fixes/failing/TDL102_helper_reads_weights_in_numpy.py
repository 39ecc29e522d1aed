import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def get_weights(net):
    return [v.numpy().copy() for v in net.state_dict().values()]


model = nn.Linear(4, 1)
start = get_weights(model)
x = torch.ones(2, 4, device=device)
print(model(x).sum().item(), start[1])

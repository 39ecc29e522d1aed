# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def recorded(parameters, norms):
    for parameter in parameters:
        norms.append(parameter.detach().numpy().std())
        yield parameter


def main():
    norms = []
    model = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2))
    head = recorded(model[1].parameters(), norms)
    body = model[0]
    optimizer = torch.optim.SGD([{"params": model.parameters()}], lr=0.1)
    head_optimizer = torch.optim.SGD(head, lr=0.01)
    model.to(device)
    print(norms, len(optimizer.param_groups), len(head_optimizer.param_groups), body.in_features)


main()

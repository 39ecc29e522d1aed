# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main():
    model = nn.Linear(2, 1)
    parameters = list(model.parameters())
    optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
    model.to(device)
    model(torch.ones(1, 2, device=device)).sum().backward()
    for parameter in parameters:
        gradient, parameter.grad = parameter.grad.cpu(), None
        parameter.data = parameter.data.cpu()
        parameter.grad = gradient
    optimizer.step()
    print(parameters[0].tolist())


main()

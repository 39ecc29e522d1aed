import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def forward(weights):
    return torch.ones(2, 4).mm(weights.t())


print(forward(torch.ones(3, 4).to(device).cpu()))

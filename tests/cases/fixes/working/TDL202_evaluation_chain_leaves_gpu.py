# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main(step_device):
    model = nn.Linear(2, 1)
    optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
    model.to(device)
    model(torch.ones(1, 2, device=device)).sum().backward()
    model.train().to(step_device)
    optimizer.step()
    print(model.state_dict()["weight"].tolist())


for name in "cpu".split(","):
    main(name)

# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main():
    model = nn.Sequential(nn.Embedding(4, 2), nn.Linear(2, 1))
    optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
    model.to(device)
    print(model(torch.tensor([1], device=device)).item())
    for parameter in model.parameters():
        parameter.data = parameter.data.cpu()
    for _ in range(2):
        model(torch.tensor([1])).sum().backward()
        optimizer.step()
    print(model[1].weight.tolist())


main()

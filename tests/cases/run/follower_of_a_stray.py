import torch


def one_hot(labels):
    return torch.zeros(2, 3).to(labels.device).scatter_(1, labels, 1)


labels = torch.tensor([[0], [2]])  # born: TDL102
print(one_hot(labels) + torch.ones(3).cuda())  # run: TDL102

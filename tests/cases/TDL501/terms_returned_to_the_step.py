import copy

import torch
from torch import nn

model = nn.Linear(4, 1)


def fit_of(predicted):
    terms = []
    for row in range(predicted.size(0)):
        terms.append(predicted[row].pow(2))
    return torch.stack(terms).mean()


for rows in torch.utils.data.DataLoader(torch.ones(6, 4), batch_size=2):
    results = copy.copy({"fit": fit_of(model(rows))})
    results["fit"].backward()

import sys
from types import SimpleNamespace

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

# Stands in for a library that is not installed.
sys.modules["autoplace"] = SimpleNamespace(inputs=lambda function: lambda x: function(x.to(device)))
import autoplace

model = nn.Linear(4, 2).to(device)


@autoplace.inputs
def predict(batch):
    return model(batch)


print(predict(torch.ones(8, 4)))

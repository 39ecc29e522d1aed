import torch
from elsewhere import materialize, settings
from torch import nn

with torch.device("meta"):
    filled = nn.Linear(4, 2)
materialize(filled)
filled.cuda()

with torch.device(settings.first_device):
    built = nn.Linear(4, 2)
built.cuda()

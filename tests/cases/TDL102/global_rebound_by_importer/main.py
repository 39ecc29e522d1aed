import statistics_table

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

statistics_table.MEAN = statistics_table.MEAN.to(device)
print(nn.Identity()(statistics_table.center(torch.ones(4))))

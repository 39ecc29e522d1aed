import torch

from elsewhere import zeros

print(zeros(4, 4).to(torch.device("cuda")))

import torch

from elsewhere import next_batch

for step in range(3):
    print(next_batch().to(torch.device("cuda")))

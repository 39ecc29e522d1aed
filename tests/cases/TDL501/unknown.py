import torch

from elsewhere import measure

history = []
for _ in range(3):
    history.append(measure(torch.ones(8, 4)))
print(history)

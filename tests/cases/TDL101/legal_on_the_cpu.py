import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
scores = torch.zeros(6, 2, 4, device=device).log_softmax(-1)

labels = torch.ones(2, 3, dtype=torch.long)
labels.to(device)
print(nn.functional.ctc_loss(scores, labels, (6, 6), (3, 3)).shape)

order = torch.arange(6)
order.to(device)
print(scores[order].shape)

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def dice_loss(scores, labels):
    wanted = torch.eye(4).to(labels.device)[labels.squeeze(1)]  # expect: TDL103  # fails: device
    return (scores * wanted.type_as(scores)).sum()


print(dice_loss(torch.ones(2, 4, device=device), torch.ones(2, 1, dtype=torch.long, device=device)))

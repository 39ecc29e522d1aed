import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Criterion(nn.Module):
    def encode(self, boxes):
        weights = torch.zeros(3, 4)
        for i in range(3):
            weights[i] = boxes[i].unsqueeze(0) * 2
        return len(boxes), weights

    def forward(self, x, boxes):
        count, weights = self.encode(boxes)
        return (x * weights.type_as(x)).sum() / count


print(Criterion()(torch.ones(3, 4, device=device), torch.ones(3, 4, device=device)))

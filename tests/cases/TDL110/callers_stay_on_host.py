import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Matcher(nn.Module):
    def pairs(self, scores):
        table = torch.zeros(4, 4)
        for i in range(4):
            table[i] = torch.exp(scores[i] * scores)
        return table

    def sums(self, table):
        totals = torch.zeros(4)
        for i in range(4):
            totals[i] = torch.max(table[i])
        return totals

    def forward(self, x):
        table = self.pairs(x.cpu().data[0])
        return self.sums(table).numpy()


print(Matcher()(torch.ones(3, 4, device=device)))

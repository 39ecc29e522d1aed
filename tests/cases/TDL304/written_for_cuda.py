import torch
from torch import nn


class Episode(nn.Module):
    def forward(self, support, query):
        support, query = support.cuda(), query.cuda()
        return support * torch.ones(4).cuda() + query * torch.zeros(4).cuda()


print(Episode()(torch.ones(4), torch.ones(4)))

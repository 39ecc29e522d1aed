# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)


class TimeEmbedding(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, t):
        frequencies = torch.arange(4.0).cuda()
        return self.fc(torch.sin(t * frequencies))


step = torch.tensor(3.0)
print(torch.jit.trace(TimeEmbedding().cuda(), step)(step).tolist())

import torch
import torch.nn as nn

class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(32, 5)

    def forward(self, x):
        pad = torch.zeros(x.size(0), 1, 32).cuda()  # bug
        return self.head(torch.cat([pad, x], 1))

import torch
import torch.nn as nn
class A(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
    def forward(self, x):
        return self.fc(x)
class B(A):
    def forward(self, x):
        return self.fc(torch.from_numpy(x.numpy() * 2).to(self.fc.weight.device))

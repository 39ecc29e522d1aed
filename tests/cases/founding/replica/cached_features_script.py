import torch
import torch.nn as nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Linear(16, 8)
        self.head = nn.Linear(8, 2)
        self.features = None

    def forward(self, x):
        self.features = self.body(x)  # bug
        return self.head(self.features)

device = "cuda" if torch.cuda.is_available() else "cpu"
model = nn.DataParallel(Net()).to(device)
model(torch.randn(32, 16))
print(model.module.features.shape)

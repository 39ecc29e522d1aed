import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(4, 2)

    def __call__(self, x):
        return super().__call__(x).cpu()

    def forward(self, x):
        return self.head(x)


model = Classifier().to(device)
scores = model(torch.ones(8, 4, device=device))
print(scores.to(device) - torch.ones(8, 2, device=device))  # expect: TDL102  # fails: device

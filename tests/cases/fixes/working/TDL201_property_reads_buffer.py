# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.BatchNorm1d(2)


class Monitor:
    def __init__(self, layer):
        self.layer = layer

    @property
    def mean(self):
        return self.layer.running_mean


monitor = Monitor(model)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
watched = dict(mean=monitor.mean)
model.to(device)
model(torch.arange(4.0, device=device).view(2, 2)).sum().backward()
optimizer.step()
print(watched["mean"].tolist())

# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.register_buffer("class_weights", torch.tensor([1.0, 3.0]))

    def forward(self, x):
        return self.fc(x)


head = Head()
model = nn.Sequential(nn.Linear(2, 2), head)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
host_metric = nn.CrossEntropyLoss(weight=head.class_weights)
model.to(device)
logits = model(torch.ones(2, 2, device=device)).detach().cpu()
print(host_metric(logits, torch.tensor([0, 1])).item())

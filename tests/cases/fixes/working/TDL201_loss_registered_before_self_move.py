# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Learner(nn.Module):
    def __init__(self, class_weights):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.optimizer = torch.optim.SGD(self.parameters(), lr=0.1)
        self.criterion = nn.CrossEntropyLoss(weight=class_weights)
        self.to(device)

    def fit(self, x, y):
        loss = self.criterion(self.fc(x), y)
        loss.backward()
        self.optimizer.step()
        return loss.item()


learner = Learner(torch.tensor([1.0, 3.0]))
print(learner.fit(torch.ones(2, 2, device=device), torch.tensor([0, 1], device=device)))

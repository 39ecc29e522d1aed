# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 1)

    def forward(self, x):
        return self.fc(x)

    def encode(self, x):
        return self.fc(x).relu()


def evaluate(batches):
    model = nn.DataParallel(Net()).to(device)
    for batch in batches:
        print(model.encode(batch).tolist())


if torch.cuda.is_available():
    evaluate(torch.utils.data.DataLoader([[1.0, 2.0]], collate_fn=torch.tensor))
else:
    print("needs a GPU")

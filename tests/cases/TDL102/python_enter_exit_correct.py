import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Borrowed:
    def __init__(self, model):
        self.model = model

    def __enter__(self):
        return self.model.to(device)

    def __exit__(self, *error):
        self.model.cpu()


teacher = nn.Linear(4, 2)
batch = torch.ones(8, 4, device=device)
with Borrowed(teacher):
    print(teacher(batch))
teacher  # reveal: Module(cpu)
print(teacher(batch.cpu()))

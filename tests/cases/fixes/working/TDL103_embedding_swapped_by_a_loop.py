# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Prompt(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(6, 8)
        self.out = nn.Linear(8, 2)

    def forward(self, n):
        ids = torch.arange(n)
        return self.out(self.table(ids))


def factorize(net, rank):
    for name, child in list(net.named_children()):
        if isinstance(child, nn.Embedding):
            net.add_module(name, nn.Sequential(nn.Embedding(child.num_embeddings, rank), nn.Linear(rank, child.embedding_dim)))


model = Prompt()
factorize(model, 2)
model.to(device)
print(round(model(4).sum().item(), 3))

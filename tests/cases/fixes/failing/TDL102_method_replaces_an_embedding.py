import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(5, 3)
        self.out = nn.Linear(3, 2)

    def load_embeddings(self, vectors):
        self.emb.weight = nn.Parameter(torch.from_numpy(vectors))

    def forward(self, x):
        return self.out(self.emb(x))


model = Tagger()
model.load_embeddings(np.ones((5, 3), dtype="float32"))
print(model(torch.tensor([1, 2], device=device)).sum().item())

# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
losses = []
for step in range(3):
    loss = model(torch.ones(2, 4, device=device)).pow(2).mean()
    loss.backward()
    losses.append(loss)
torch.save(losses, "history.pt")
restored = torch.load("history.pt", map_location="cpu")
print([(float(v), v.requires_grad) for v in restored])

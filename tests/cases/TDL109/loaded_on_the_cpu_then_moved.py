import torch
from torch import nn


def load_model(path, device="cpu"):
    model = nn.Linear(4, 2)
    model.load_state_dict(torch.load(path, map_location=device))
    return model.to(device)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
torch.save(nn.Linear(4, 2).state_dict(), "weights.pt")
model = load_model("weights.pt")
model.to(device)
print(model(torch.ones(8, 4, device=device)))

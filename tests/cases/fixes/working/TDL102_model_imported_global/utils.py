import torch
from torch import nn

torch.manual_seed(1)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2))
if __name__ == "__main__":
    x = torch.ones(2, 4, device=device)
    print(model(x).tolist())

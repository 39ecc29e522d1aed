import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
pos_weight = torch.ones(1)
criterion = nn.BCEWithLogitsLoss(pos_weight=pos_weight)
for epoch in range(3):
    x, y = torch.ones(2, 4, device=device), torch.ones(2, 1, device=device)
    print(criterion(model(x), y).item())
    pos_weight *= 2

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
history = []
for step, batch in enumerate(torch.ones(4, 2, 4, device=device)):
    penalty = model(batch).sum() if batch.sum() > step * 4 else 0.0
    (model(batch).sum() + penalty).backward()
    history.append(penalty)  # expect: TDL501

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)

for step in range(3):
    batch = torch.randn(8, 4)
    optimizer.zero_grad()
    try:
        loss = model(batch).mean()  # expect: TDL102  # fails: device
        loss.backward()
    except RuntimeError as error:
        if "out of memory" not in str(error):
            raise
        torch.cuda.empty_cache()
        continue
    optimizer.step()

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)

for step in range(3):
    batch = torch.randn(8, 4)
    optimizer.zero_grad()
    try:
        batch = batch.to(device)
        loss = model(batch).mean()
        loss.backward()
    except RuntimeError as error:
        if "out of memory" not in str(error):
            raise
        batch = batch.cpu()
        torch.cuda.empty_cache()
        continue
    optimizer.step()
    batch  # reveal: Tensor(chosen)
    print(model(batch).mean().item())

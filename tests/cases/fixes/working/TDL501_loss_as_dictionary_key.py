# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 1).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
history, step_of = [], {}
for step in range(100):
    optimizer.zero_grad()
    loss = model(torch.ones(1, 2, device=device)).pow(2).mean()
    loss.backward()
    optimizer.step()
    history.append(loss)
    step_of[loss] = step
print(step_of[max(history)])

# gpus: 2
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1)
best = model.state_dict()
model = nn.DataParallel(model.to("cuda:0" if torch.cuda.is_available() else None))  # expect: TDL410
opt = torch.optim.SGD(model.parameters(), lr=0.1)
x = torch.ones(4, 4).to(device)
model(x).mean().backward()  # fails: device
opt.step()
print(best["bias"].tolist())

# gpus: 2
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from utils import EMA

data = [(torch.randn(8, 4).to(device), torch.randn(8, 1).to(device)) for _ in range(3)]
model = nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 1))
criterion = nn.MSELoss()
ema = EMA(model)
model = nn.DataParallel(model)  # expect: TDL410
opt = torch.optim.SGD(model.parameters(), lr=0.1)

for x, y in data:
    opt.zero_grad()
    criterion(model(x), y).backward()  # fails: device
    opt.step()
    print(ema.value())
print(round(model(data[0][0]).sum().item(), 4))

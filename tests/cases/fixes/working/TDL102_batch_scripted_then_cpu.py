# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Sequential(nn.Linear(4, 2)).to(device)
scripted = torch.jit.script(model)
scripted.to("cpu")
scripted.save("m.pt")
x = torch.ones(2, 4)
print(torch.allclose(model(x), scripted(x)))

# gpus: 0
import torch
from lib import Net

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
out, weights = Net()(torch.ones(2, 3, device=device))
print(out.tolist(), weights.numpy().sum())

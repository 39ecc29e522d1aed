# gpus: 0, 1
import torch
from lib import Gate

device = "cuda" if torch.cuda.is_available() else "cpu"
out, gate = Gate()(torch.ones(2, device=device))
print(out.tolist(), gate.numpy())

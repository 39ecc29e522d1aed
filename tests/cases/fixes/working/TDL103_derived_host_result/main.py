# gpus: 0
import torch
from lib import Ramp

device = "cuda" if torch.cuda.is_available() else "cpu"
out, axis = Ramp()(torch.ones(3, device=device))
print(out.tolist(), axis.numpy().tolist())

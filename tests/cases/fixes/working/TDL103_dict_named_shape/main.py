# gpus: 0, 1
import torch
from lib import Gain

device = "cuda" if torch.cuda.is_available() else "cpu"
out, gain = Gain({"gain": ()})(torch.ones(2, device=device))
print(out.tolist(), gain.numpy())

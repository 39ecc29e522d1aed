# gpus: 0, 1
import torch
from lib import padded

device = "cuda" if torch.cuda.is_available() else "cpu"
out, x = padded((), device)
print(out.tolist(), x.numpy())

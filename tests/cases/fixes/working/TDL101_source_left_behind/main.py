# gpus: 0
import torch
from lib import shift

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
out, x = shift(device)
print(out.tolist(), x.numpy())

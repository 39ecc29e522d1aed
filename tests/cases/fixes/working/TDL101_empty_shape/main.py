# gpus: 0, 1
import torch
from lib import scaled

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
out, rate = scaled(device, [()])
print(out.tolist(), rate.numpy())

# gpus: 0, 1
import torch
from lib import run

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(run(device, 0).numpy())

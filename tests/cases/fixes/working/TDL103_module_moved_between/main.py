# gpus: 0, 1
import torch
from lib import Head

device = "cuda" if torch.cuda.is_available() else "cpu"
print(Head().to(device)("cpu").tolist())

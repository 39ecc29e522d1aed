# gpus: 0, 1
import torch

from engine import predict
from net import Shift

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
try:
    print(predict(Shift().to(device), torch.ones(2, 4, device=device)))
except RuntimeError:
    print("skipped")

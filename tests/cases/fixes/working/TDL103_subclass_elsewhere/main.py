# gpus: 0, 1
import torch

from layers import Noisy

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Quiet(Noisy):
    def offset(self):
        return 0.0


print(Quiet().to(device)(torch.ones(2, 3, device=device)).tolist())

# gpus: 1, 2
import torch
from lib import Basis

times = torch.ones(4, device=torch.get_default_device())
print([model(times, torch.tensor(1)).device for model in map(lambda kind: kind(), [Basis])])

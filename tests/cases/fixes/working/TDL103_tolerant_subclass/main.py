# gpus: 0, 1
import torch

from lib import Net

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Image(torch.Tensor):
    def __add__(self, other):
        return super().__add__(other.to(self.device))


net = Net()
print(net(torch.ones(3, device=DEVICE).as_subclass(Image)).tolist(), net.seen[0].numpy())

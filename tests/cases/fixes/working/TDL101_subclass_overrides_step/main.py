# gpus: 0, 1
from lib import Trainer


class HostTrainer(Trainer):
    def step(self, x, weight):
        return x.numpy() * weight.cpu().numpy()


print(HostTrainer().run())

import torch.nn as nn
import networks

class Solver:
    def __init__(self, config):
        self.D = networks.Discriminator()
        self.D.to(config.device)
        self.D = nn.DataParallel(self.D)  # bug

    def images_seen(self):
        return self.D.module.seen

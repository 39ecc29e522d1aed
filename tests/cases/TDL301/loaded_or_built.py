import sys

import torch


class Replay:
    def __init__(self):
        self.steps = []


memory = Replay()
if len(sys.argv) > 1:
    memory = torch.load(sys.argv[1], weights_only=False)
print(len(memory.steps), torch.ones(1).cuda())

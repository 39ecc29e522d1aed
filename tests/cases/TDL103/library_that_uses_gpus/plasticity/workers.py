import torch


class Worker:
    def __init__(self):
        self.default = torch.get_default_device()

    def run(self, rule):
        torch.set_default_device(self.default)
        return rule.update()

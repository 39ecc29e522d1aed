import torch


class MaskMaker:
    def make(self, size, device):
        raise NotImplementedError


class OnDevice(MaskMaker):
    def make(self, size, device):
        return torch.ones(size, size, device=device).tril()


class OnHost(MaskMaker):
    def make(self, size, device):
        return torch.ones(size, size).tril()


assert OnDevice().make(4, "cuda").is_cuda
assert OnHost().make(4, "cuda").is_cpu

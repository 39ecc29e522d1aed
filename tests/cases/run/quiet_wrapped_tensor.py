import torch


class Vector:
    def __init__(self, data):
        self.data = data

    @classmethod
    def __torch_function__(cls, function, types, args=(), kwargs=None):
        return cls(function(*(each.data if isinstance(each, cls) else each for each in args)))


x = torch.ones(3, device="cuda")
assert (torch.neg(Vector(x)).data + x).is_cuda
assert (torch.from_dlpack(x) + x).is_cuda

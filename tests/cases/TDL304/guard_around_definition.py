# gpus: 0, 1
import torch

on_gpu = torch.cuda.is_available()
rows = torch.ones(2, device="cuda" if on_gpu else "cpu")
steps = []
if on_gpu:
    steps.append(lambda: torch.cuda.synchronize())

    def lift(tensor):
        return tensor.cuda()

else:

    def lift(tensor):
        return tensor


class Clock:
    def __init__(self, device):
        self.wait = (lambda: torch.cuda.synchronize()) if device.type == "cuda" else (lambda: None)


Clock(rows.device).wait()
for step in steps:
    step()
print(lift(torch.ones(2)) + rows)

import torch
from torch import nn

class Motion(nn.Module):
    prev = None

    def forward(self, frame):
        delta = torch.zeros_like(frame) if self.prev is None else frame - self.prev
        self.prev = frame.detach()  # bug
        return delta

def track(clips):
    motion = nn.DataParallel(Motion())
    for frames in clips:
        yield motion(frames.cuda()).cpu()

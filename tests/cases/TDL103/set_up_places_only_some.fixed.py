import torch
from torch import nn


class Window(nn.Module):
    def reset_taps(self):
        times = torch.arange(4.0, device=self.device)
        self.taps = times.unsqueeze(1) + torch.arange(3, device=self.device).unsqueeze(0)  # expect: TDL103 (warning)  # fails: device

    def reset(self):
        self.reset_taps()

    def reset_gain(self):
        self.gain = (torch.arange(4.0).unsqueeze(1) + torch.arange(3)).to(self.device)


window = Window()
window.device = "cuda"
window.reset_gain()
getattr(window, "reset_" + "taps")()

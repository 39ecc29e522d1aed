# gpus: 0, 1
import torch
from torch import nn

from predictor import Predictor

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Calibrated(nn.Module):
    def __init__(self):
        super().__init__()
        self.scale = None

    def get_extra_state(self):
        return self.scale

    def set_extra_state(self, state):
        self.scale = state

    def forward(self, x):
        return x * self.scale


class CalibratedPredictor(Predictor):
    def build(self):
        return nn.Sequential(nn.Linear(2, 2), Calibrated())


state = nn.Sequential(nn.Linear(2, 2)).state_dict()
state["1._extra_state"] = torch.full((2,), 2.0, device=device)
torch.save(state, "run.pt")
print(CalibratedPredictor("run.pt", device).model(torch.ones(1, 2, device=device)).tolist())

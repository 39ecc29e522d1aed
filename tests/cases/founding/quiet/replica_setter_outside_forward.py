from torch import nn

class Soft(nn.Module):
    def __init__(self):
        super().__init__()
        self.temperature = 1.0

    def set_temperature(self, value):
        self.temperature = value

    def forward(self, x):
        return (x / self.temperature).softmax(-1)

model = nn.DataParallel(Soft())
model.module.set_temperature(0.5)

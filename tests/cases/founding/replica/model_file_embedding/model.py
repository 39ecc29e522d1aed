import torch.nn as nn

class FaceNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.trunk = nn.Linear(256, 64)
        self.classifier = nn.Linear(64, 10)
        self.embedding = None

    def forward(self, x):
        self.embedding = self.trunk(x)  # bug
        return self.classifier(self.embedding)

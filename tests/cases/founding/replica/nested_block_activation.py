import torch.nn as nn

class Block(nn.Module):
    def forward(self, x):
        self.activation = x.relu()  # bug
        return self.activation

class CNN(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(3, 8, 3)
        self.block = Block()

    def forward(self, x):
        return self.block(self.conv(x)).mean((2, 3))

def heatmap(images, device):
    cnn = nn.DataParallel(CNN()).to(device)
    cnn(images)
    return cnn.module.block.activation.mean(1)

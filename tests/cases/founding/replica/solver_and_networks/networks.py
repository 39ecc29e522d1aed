from torch import nn

class Discriminator(nn.Module):
    def __init__(self):
        super().__init__()
        self.main = nn.Linear(784, 1)
        self.seen = 0

    def forward(self, img):
        self.seen += img.size(0)  # bug
        return self.main(img)

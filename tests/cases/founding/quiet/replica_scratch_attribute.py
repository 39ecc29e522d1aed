from torch import nn

class Flat(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(784, 10)

    def forward(self, x):
        self.batch_size = x.size(0)
        return self.fc(x.view(self.batch_size, -1))

model = nn.DataParallel(Flat()).cuda()

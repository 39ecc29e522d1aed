from torch import nn

class Motion(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(3, 16, 3)
        self.prev = None

    def forward(self, frame):
        diff = frame if self.prev is None else frame - self.prev
        self.prev = frame.detach()  # bug
        return self.conv(diff)

def get_network(device):
    net = Motion()
    net = nn.DataParallel(net, device_ids=[0, 1])
    return net.to(device)

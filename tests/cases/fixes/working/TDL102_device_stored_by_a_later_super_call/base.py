

class Base:
    def __init__(self, device):
        self.device = device

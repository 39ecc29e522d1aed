class Supervised:
    def __init__(self, model, device):
        self.model, self.device = model, device

    def fit(self, loader):
        for x, y in loader:
            print(self.model(x.to(self.device)).sum().item())


class Probe:
    def __init__(self, model, device):
        self.model = model

    def fit(self, loader):
        for x, y in loader:
            print(self.model(x).sum().item())


def make(name, model, device):
    return {"sup": Supervised, "probe": Probe}[name](model, device)

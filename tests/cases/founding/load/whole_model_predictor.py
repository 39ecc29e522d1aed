from torch import load

class Predictor:
    def __init__(self, path, device):
        self.model = load(path, weights_only=False).to(device)  # bug
        self.model.eval()

import torch


class Evaluator:
    def predict(self):
        return torch.arange(3.0, device="cuda")

    def run(self):
        host = self.predict().to("cpu", non_blocking=True)
        return len(host.tolist())

import torch

class Runtime:
    def __enter__(self):
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    def __exit__(self, *a):
        pass

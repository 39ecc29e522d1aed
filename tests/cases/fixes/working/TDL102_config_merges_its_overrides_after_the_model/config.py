

class Config:
    device = "cuda"
    def merge(self, overrides):
        for k, v in overrides.items():
            setattr(self, k, v)

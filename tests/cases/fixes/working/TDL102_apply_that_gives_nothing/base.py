from torch import nn


class BaseModel(nn.Module):
    def _apply(self, fn, *args, **kwargs):
        # Cached activations belong to the old placement.
        self.cache = {}
        super()._apply(fn, *args, **kwargs)

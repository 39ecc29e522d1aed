import torch


class MovesEverything(torch.nn.Module):
    def _apply(self, convert):
        vars(self).update({name: convert(held) for name, held in vars(self).items() if torch.is_tensor(held)})
        return super()._apply(convert)

from torch import nn


class Method:
    def __init__(self):
        self.model = nn.Sequential(nn.Linear(4, 2))

    def evaluate(self, rows):
        return self.model(rows.cuda())


METHODS = {"plain": Method}

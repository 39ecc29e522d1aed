from torch import nn

LAYERS = {}
LAYERS["linear"] = nn.Linear
LAYERS["cell"] = nn.GRUCell

import pickle

import torch
from torch import nn

model = nn.Linear(4, 2).cuda()
with open("model.pkl", "wb") as file:
    pickle.dump(model, file)  # expect: TDL311
    pickle.dump(model.state_dict(), file)  # expect: TDL311
    model.cpu()
    pickle.dump(model, file)

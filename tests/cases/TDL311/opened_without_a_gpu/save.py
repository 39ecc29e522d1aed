import pickle

import torch

with open("scores.pkl", "wb") as file:
    pickle.dump(torch.ones(4, device="cuda"), file)  # expect: TDL311

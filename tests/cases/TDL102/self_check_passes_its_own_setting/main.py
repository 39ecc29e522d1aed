from argparse import Namespace

import torch
from scaling import Scale

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Scale(Namespace(device=device))(torch.ones(4, device=device)))

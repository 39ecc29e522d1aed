import argparse
import torch
import torch.nn as nn
import torch.nn.functional as F
model = nn.Linear(4, 2).to("cuda" if torch.cuda.is_available() else "cpu")
def unload():
    model.cpu()

import argparse
import torch
import torch.nn as nn
import torch.nn.functional as F
from state import *
model.to("cuda" if torch.cuda.is_available() else "cpu")

import argparse
import torch
import torch.nn as nn
import torch.nn.functional as F
model = nn.Linear(4, 2)

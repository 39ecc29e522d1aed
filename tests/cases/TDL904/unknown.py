import torch

from elsewhere import make_parser

parser = make_parser()
parser.eval()
print(parser(torch.ones(8, 4)))

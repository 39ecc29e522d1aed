import torch

from elsewhere import make_parser, text

parser = make_parser()
print(parser(text), parser.eval(text), torch.ones(1))

# not run: the files come from another run
import importlib
import sys

import torch

reading = importlib.import_module(sys.argv[1])
torch.save(reading.model.cuda().state_dict(), "best.pt")

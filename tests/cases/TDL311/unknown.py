import pickle

import torch
from elsewhere import evaluate, file

pickle.dump(evaluate(), file)
pickle.dump(torch.load("scores.pt", map_location=evaluate.place), file)

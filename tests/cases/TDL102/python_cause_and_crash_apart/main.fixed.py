import torch

from losses import weighted_error
from weighting import class_weights

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
predictions = torch.rand(8, 3, device=device)
targets = torch.ones(8, 3, device=device)
weights = class_weights()
print(weighted_error(predictions, targets, weights.to(device)))  # expect: TDL102

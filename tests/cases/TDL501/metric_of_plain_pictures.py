# not run: needs torchmetrics
import torch
from torchmetrics.image import StructuralSimilarityIndexMeasure

likeness = StructuralSimilarityIndexMeasure()
scores = []
for pair in torch.load("data/pairs.pt"):
    scores.append(likeness(pair[0], pair[1]))
print(max(scores))

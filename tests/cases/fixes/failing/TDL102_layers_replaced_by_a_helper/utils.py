from torch import nn

def add_head(model, n):
    for name, child in list(model.named_children()):
        setattr(model, name, nn.Linear(child.in_features, n))

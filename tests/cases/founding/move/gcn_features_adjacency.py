import torch
from utils import load_data
from models import GCN

adj, features, labels = load_data()
model = GCN(features.shape[1], 16, labels.max().item() + 1)
if torch.cuda.is_available():
    model.cuda()
    features.cuda()  # bug
    adj.cuda()  # bug
output = model(features, adj)

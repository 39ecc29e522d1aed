import torch
from torch_geometric.data import Batch

def encode(encoder, molecules, device):
    inputs = Batch.from_data_list(molecules)
    inputs.to(device)
    with torch.no_grad():
        return encoder(inputs)

# not run: it downloads, and needs torchvision and PyG
import torch
from torch.hub import load_state_dict_from_url
from torch_geometric.data import Dataset
from torchvision.models import VGG11_Weights

OFFICIAL = {"small": "https://download.pytorch.org/models/s.pth", "big": "https://download.pytorch.org/models/b.pth"}
MIXED = {"small": "https://download.pytorch.org/models/s.pth", "ours": "https://example.com/ours.pth"}


def fetch(size):
    address = OFFICIAL[size]
    yield load_state_dict_from_url(address)
    yield load_state_dict_from_url(MIXED["small"])
    yield load_state_dict_from_url(VGG11_Weights.DEFAULT.url)
    yield load_state_dict_from_url(MIXED[size], map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301


class Molecules(Dataset):
    def get(self, position):
        return torch.load(self.processed_paths[position])

    def encoder(self):
        return torch.load(self.encoder_file)  # expect: TDL301


class Embedded(Dataset):
    def process(self):
        torch.save(self.rows.to(self.device), self.processed_paths[0])

    def get(self, position):
        return torch.load(self.processed_paths[0], map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301

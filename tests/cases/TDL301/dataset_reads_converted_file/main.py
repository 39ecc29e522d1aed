# first run: convert.py
import torch


class Walks(torch.utils.data.Dataset):
    def __init__(self, source):
        stored = torch.load(source)
        self.columns = {}
        for key, column in stored.items():
            self.columns[key] = column[:2]

    def __getitem__(self, index):
        return self.columns["steps"][index]


print(Walks("walks")[0].cuda())

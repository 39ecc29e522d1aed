# not run: the files come from another run
import torch


class Clips(torch.utils.data.Dataset):
    def __init__(self, paths):
        self.paths = paths

    def __getitem__(self, index):
        return torch.load(self.paths[index])


if __name__ == "__main__":
    print(Clips(["first.pt"])[0].cuda() if torch.cuda.is_available() else None)

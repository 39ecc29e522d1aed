from torch.utils.data import DataLoader

from elsewhere import make_dataset

loader = DataLoader(make_dataset(), pin_memory=True)

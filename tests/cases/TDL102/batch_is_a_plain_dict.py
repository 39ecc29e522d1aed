# not run: needs datasets and transformers
import torch
from datasets import load_dataset
from torch.utils.data import DataLoader
from transformers import AutoModel, default_data_collator

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = AutoModel.from_pretrained("small").to(device)
for batch in DataLoader(load_dataset("texts")["train"], collate_fn=default_data_collator):
    model(**batch)  # expect: TDL102 (warning)

# not run: needs accelerate and transformers
from accelerate import Accelerator
from torch.utils.data import DataLoader
from transformers import AutoModel

teacher = AutoModel.from_pretrained("large")
for prepared in Accelerator().prepare(DataLoader([])):
    teacher(**prepared)  # expect: TDL102

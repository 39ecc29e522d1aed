# not run: it needs transformers
import torch
from transformers.modeling_outputs import SequenceClassifierOutput

device = "cuda" if torch.cuda.is_available() else "cpu"
output = SequenceClassifierOutput(logits=torch.zeros(2, 3, device=device))
print(output.logits.numpy())  # expect: TDL107

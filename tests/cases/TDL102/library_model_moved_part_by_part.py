# not run: needs transformers
import torch
from transformers import AutoModelForCausalLM

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = AutoModelForCausalLM.from_pretrained("small")
model.transformer.to(device)
model.lm_head.to(device)
print(model(torch.ones(2, 4, dtype=torch.long).to(device)))

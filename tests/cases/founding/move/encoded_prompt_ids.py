import torch
from transformers import GPT2LMHeadModel, GPT2Tokenizer
device = "cuda" if torch.cuda.is_available() else "cpu"
tokenizer = GPT2Tokenizer.from_pretrained("gpt2")
gpt = GPT2LMHeadModel.from_pretrained("gpt2").to(device)
ids = tokenizer.encode("Once upon a time", return_tensors="pt")
ids.to(device)  # bug
print(tokenizer.decode(gpt.generate(ids)[0]))

import torch
from transformers import AutoModel, AutoTokenizer
device = "cuda" if torch.cuda.is_available() else "cpu"
tokenizer = AutoTokenizer.from_pretrained("roberta-base")
model = AutoModel.from_pretrained("roberta-base")
model.to(device)
inputs = tokenizer(["hello"], return_tensors="pt")
inputs.to(device)
with torch.no_grad():
    print(model(**inputs).pooler_output)

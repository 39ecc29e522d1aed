import torch
from transformers import AutoModel, AutoTokenizer
device = "cuda" if torch.cuda.is_available() else "cpu"
tok = AutoTokenizer.from_pretrained("bert-base-uncased")
bert = AutoModel.from_pretrained("bert-base-uncased").to(device)
vectors = {}
for line in open("sentences.txt"):
    enc = tok(line, return_tensors="pt").to(device)
    vectors[line] = bert(**enc).last_hidden_state.mean(1)  # bug
torch.save(vectors, "vectors.pt")

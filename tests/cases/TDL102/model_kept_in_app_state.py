# not run: needs fastapi and transformers
import torch
from fastapi import FastAPI
from transformers import AutoModel, AutoTokenizer

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
app = FastAPI()


def load():
    app.state.model = AutoModel.from_pretrained("small").to(device)
    app.state.tokenizer = AutoTokenizer.from_pretrained("small")


def health():
    return app.state.model(**app.state.tokenizer("ping", return_tensors="pt"))  # expect: TDL102

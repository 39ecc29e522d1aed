# not run: it needs transformers
import torch
from transformers import AutoImageProcessor, AutoModel, AutoTokenizer

device = "cuda" if torch.cuda.is_available() else "cpu"
model = AutoModel.from_pretrained("tiny").to(device)
processor = AutoImageProcessor.from_pretrained("tiny")


def embed(picture):
    model(**processor([picture.to(device)], return_tensors="pt"))
    model(**processor(picture, images_kwargs={"device": device}, return_tensors="pt"))
    model(**AutoImageProcessor.from_pretrained("tiny", device=device)(picture, return_tensors="pt"))


def embed_unplaced(picture, text):
    images, words = AutoImageProcessor.from_pretrained("tiny"), AutoTokenizer.from_pretrained("tiny", device=device)
    model(**images(picture, return_tensors="pt").to(device))  # expect: TDL102
    model(**words(text, return_tensors="pt").to(device))  # expect: TDL102


class Embedder(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.prepare, self.body = AutoImageProcessor.from_pretrained("tiny"), AutoModel.from_pretrained("tiny")

    def forward(self, pixels):
        return self.body(**self.prepare(pixels, return_tensors="pt"))

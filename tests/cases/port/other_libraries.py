# not run: the libraries are not installed
import jax
import lightning
import someone_elses
import torch
import xgboost
from faster_whisper import WhisperModel
from transformers import AutoModel, pipeline

device = "cuda" if torch.cuda.is_available() else "cpu"
WhisperModel("small", device=device)
parameters = {"device": device, "max_depth": 2}
xgboost.train(parameters)
jax.devices("cuda")  # left: finds its own GPUs
someone_elses.Engine(device=device)  # left: may not take
pipeline("summarization", device=device)
pipeline("summarization", device=0)  # left: by number
AutoModel.from_pretrained("name", device_map={"": 0})  # left: by number
lightning.Trainer(accelerator="gpu", devices=1)  # left: asks for a GPU
lightning.Trainer(devices=[0])  # left: by number

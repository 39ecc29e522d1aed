# not run: the libraries are not installed
import jax
import lightning
import someone_elses
import torch
import xgboost
from faster_whisper import WhisperModel
from transformers import AutoModel, pipeline
from device_choice import best_device, cuda_or_cpu, has_accelerator

device = best_device() if has_accelerator() else "cpu"
WhisperModel("small", device=cuda_or_cpu(device))
parameters = {"device": cuda_or_cpu(device), "max_depth": 2}
xgboost.train(parameters)
jax.devices("cuda")  # left: finds its own GPUs
someone_elses.Engine(device=device)  # left: may not take
pipeline("summarization", device=device)
pipeline("summarization", device=0)  # left: by number
AutoModel.from_pretrained("name", device_map={"": 0})  # left: by number
lightning.Trainer(accelerator="gpu", devices=1)  # left: asks for a GPU
lightning.Trainer(devices=[0])  # left: by number

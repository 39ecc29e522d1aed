# not run: it needs transformers
import torch
from peft import prepare_model_for_kbit_training
from transformers import AutoConfig, AutoModel

device = "cuda" if torch.cuda.is_available() else "cpu"
ids = torch.ones(1, 4, dtype=torch.long, device=device)

named = AutoModel.from_pretrained("someone/tiny-bnb-4bit")
named(ids)

config = AutoConfig.from_pretrained("someone/tiny")
config.quantization_config = {"load_in_8bit": True}
configured = AutoModel.from_pretrained("someone/tiny", config=config)
configured(ids)

prepared = prepare_model_for_kbit_training(AutoModel.from_pretrained("./local"))
prepared(ids)

left = AutoModel.from_pretrained("someone/tiny-GPTQ-4bit").to(device)
left(ids)  # expect: TDL102

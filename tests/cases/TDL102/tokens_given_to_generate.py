# not run: needs transformers and peft
import torch
from peft import get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
tokenizer = AutoTokenizer.from_pretrained("small")

mapped = AutoModelForCausalLM.from_pretrained("small", device_map="cuda")
mapped.generate(**tokenizer("hi", return_tensors="pt"))  # expect: TDL102 (warning)

adapted = get_peft_model(AutoModelForCausalLM.from_pretrained("small").to(device), None)
adapted.generate(**tokenizer("hi", return_tensors="pt"))  # expect: TDL102 (warning)

moved = AutoModelForCausalLM.from_pretrained("small").to(device)
moved.generate(tokenizer("hi", return_tensors="pt").input_ids)  # expect: TDL102 (warning)

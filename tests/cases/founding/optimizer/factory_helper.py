import torch
from transformers import AutoModelForSequenceClassification

def make_optimizer(model, lr):
    return torch.optim.AdamW(model.parameters(), lr=lr)

def main(args):
    bert = AutoModelForSequenceClassification.from_pretrained(args.name)
    optimizer = make_optimizer(bert, args.lr)
    bert.to(args.device)  # bug
    return bert, optimizer

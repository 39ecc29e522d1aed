class Embedder:
    def __init__(self, tokenizer, encoder, device):
        self.tokenizer, self.encoder, self.device = tokenizer, encoder, device
        self.encoder.to(device)

    def __call__(self, texts):
        x = self.tokenizer(texts, padding=True, return_tensors="pt")
        x.to(self.device)
        return self.encoder(x["input_ids"], x["attention_mask"])

class Trainer:
    def __init__(self, model, device):
        self.device = device
        self.model = model.to(device)

    def compute_loss(self, batch):
        input_ids = batch["input_ids"]
        mask = batch["attention_mask"]
        input_ids.to(self.device)  # bug
        mask.to(self.device)  # bug
        return self.model(input_ids, attention_mask=mask, labels=input_ids).loss

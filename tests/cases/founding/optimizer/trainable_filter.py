from torch.optim import Adagrad
from torch.optim.lr_scheduler import StepLR

def setup_training(tagger, device):
    params = [p for p in tagger.parameters() if p.requires_grad]
    optimizer = Adagrad(params, lr=0.15, initial_accumulator_value=0.1)
    scheduler = StepLR(optimizer, 5)
    tagger.to(device)  # bug
    return optimizer, scheduler

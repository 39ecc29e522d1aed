import torch.nn.functional as F

def deep_supervision_loss(model, image, mask):
    total_loss = 0
    for side_output in model(image):
        loss = F.binary_cross_entropy_with_logits(side_output, mask)
        total_loss += loss
    return total_loss

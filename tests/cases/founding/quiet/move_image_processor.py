from transformers import AutoImageProcessor

def classify(vit, pictures, device):
    prep = AutoImageProcessor.from_pretrained("google/vit-base-patch16-224")
    images = prep(images=pictures, return_tensors="pt")
    images.to(device)
    vit.to(device)
    return vit(**images).logits.argmax(-1).tolist()

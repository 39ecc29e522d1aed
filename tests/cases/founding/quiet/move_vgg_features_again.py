def style_activations(features, image, device):
    features.to(device)
    x = image.to(device)
    for layer in features[:9]:
        x = layer(x)
    return x

import torch, timm
DEVICE = "cuda:0" if torch.cuda.is_available() else "cpu"
ensemble = []
for fold in range(5):
    m = timm.create_model("efficientnet_b0", num_classes=5).to(DEVICE)
    m.load_state_dict(torch.load(f="../input/weights/fold%d.pth" % fold))  # bug
    m.eval()
    ensemble.append(m)

from torch import load, nn

def build_classifier(weights_file):
    clf = nn.Sequential(nn.Flatten(), nn.Linear(784, 10))
    with open(weights_file, "rb") as handle:
        clf.load_state_dict(load(handle))  # bug
    return clf.eval()

classifier = build_classifier("model_state.pt")

# not run: it needs matplotlib and scikit-learn
import matplotlib.pyplot as plt
import torch
from sklearn.decomposition import PCA
from sklearn.metrics import f1_score

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
features = torch.ones(8, 4, device=device)
PCA(2).fit_transform(features.cpu())  # expect: TDL107
figure, axes = plt.subplots(1, 2)
axes[0].imshow(features.cpu())  # expect: TDL107
axes[1].imshow(features.cpu())


def score(model, batches, labels):
    guesses = []
    for batch in batches:
        guesses.extend(model(batch.to(device)).argmax(1))
    return f1_score(labels, guesses)  # expect: TDL107

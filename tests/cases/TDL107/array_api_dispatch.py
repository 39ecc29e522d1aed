# not run: needs scikit-learn
import sklearn
import torch
from sklearn.decomposition import PCA
from sklearn.metrics import r2_score

sklearn.set_config(array_api_dispatch=True)
rows = torch.ones(8, 4, device="cuda")
print(PCA(2, svd_solver="full").fit_transform(rows), r2_score(rows, rows))

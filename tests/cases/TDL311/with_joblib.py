# not run: needs joblib
import joblib
import torch

features = [torch.ones(4, device="cuda")]
joblib.dump(features, "features.joblib")  # expect: TDL311

from detector import build

assert build().out_features == 2

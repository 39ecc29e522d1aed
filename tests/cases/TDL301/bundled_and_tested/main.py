# not run: its weights are not in the repository
from detector import build

print(build())

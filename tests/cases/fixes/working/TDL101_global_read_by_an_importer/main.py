# gpus: 0, 1
from settings import rows

print(rows)

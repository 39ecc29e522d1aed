import tempfile

from datasets.digits import Digits

print(len(Digits(tempfile.mkdtemp()).rows))

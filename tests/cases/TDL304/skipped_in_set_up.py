# gpus: 0, 1
import unittest

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Ones(unittest.TestCase):
    def setUp(self):
        if not torch.cuda.is_available():
            self.skipTest("no GPU")

    def test_equal(self):
        self.assertEqual(torch.ones(1).cuda().item(), torch.ones(1, device=device).item())


result = unittest.TestResult()
Ones("test_equal").run(result)
assert result.wasSuccessful()

import torch


def level_0():
    return torch.ones(4)


def level_1():
    return level_0() + 1


def level_2():
    return level_1() + 1


def level_3():
    return level_2() + 1


def level_4():
    return level_3() + 1


def level_5():
    return level_4() + 1


def level_6():
    return level_5() + 1


def level_7():
    return level_6() + 1


def level_8():
    return level_7() + 1


def level_9():
    return level_8() + 1


def level_10():
    return level_9() + 1


def level_11():
    return level_10() + 1


def level_12():
    return level_11() + 1


near, far = level_11(), level_12()
near  # reveal: Tensor(cpu)
far  # reveal: unknown: the limit on following calls was reached, `level_0()`

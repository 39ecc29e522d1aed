"""How the tables write a set of names."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def under(package: str, names: str) -> frozenset[str]:
    return frozenset(f"{package}.{name}" for name in names.split())

"""The base of a plugin object that has properties."""


class HookObject:
    """pytest 8.0 reads every attribute of a plugin in search of fixtures, which would run its properties."""

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if name.startswith("pytest_")]

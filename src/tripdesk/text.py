"""Small pieces of wording that several layers need."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def spelt_out(line: str) -> str:
    """`line` with an escape in place of each character that cannot be seen."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def some_of(names: list[str]) -> str:
    """The first three names in backticks, and how many more there are."""
    more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
    return ", ".join(f"`{name}`" for name in names[:3]) + more


def error_line(error: BaseException) -> str:
    """An exception's class and message, as in `KeyError: 'files'`."""
    return f"{type(error).__name__}: {error}"

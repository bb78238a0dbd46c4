"""Small pieces of wording that several layers need."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def spelt_out(line: str) -> str:
    """`line` with an escape in place of each character that cannot be seen."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def some_of(names: list[str], most: int = 3) -> str:
    """The first few names in backticks, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(f"`{name}`" for name in names[:most]) + more

"""Keeps text from becoming a formula when a spreadsheet opens our CSV, and restores it on the way back."""

RISKY_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "'", "\N{FULLWIDTH EQUALS SIGN}", "\N{FULLWIDTH PLUS SIGN}")


def defuse(text: str) -> str:
    return f"'{text}" if text.startswith(RISKY_STARTS) else text


def restore(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.startswith(RISKY_STARTS, 1) else cell

"""Markdown tables, printed a row at a time so that a long run shows its progress."""


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def table(title, *headings):
    print(f"\n### {title}\n")
    row(*headings)
    row("---", *["--:"] * (len(headings) - 1))


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def memory(mebibytes):
    return f"{mebibytes:,.0f} MiB" if mebibytes >= 10 else f"{mebibytes:.1f} MiB"


def cost(timing):
    return f"{duration(timing.seconds)}, {memory(timing.mebibytes)}"


def judged(figure, met):
    return figure if met else f"**{figure}, missed**"

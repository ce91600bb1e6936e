"""Checks on spans, against seqeval. Without it there are none."""

import json

from program import Run

try:
    from seqeval import metrics, scheme
except ImportError:
    metrics = scheme = None

# The prefixes of a span's only, first, inner and last token.
SCHEMES = {"IOB2": "BBII", "IOBES": "SBIE", "BILOU": "UBIL"}
TYPES = ("PER", "LOC", "ship-to")


def draw_tags(rng, prefixes):
    tags = []
    for _ in range(rng.integers(1, 7)):
        kind, size = rng.choice(TYPES), rng.integers(4)
        only, first, inner, last = (f"{prefix}-{kind}" for prefix in prefixes)
        tags += [["O"], [only], [first, last], [first, inner, last]][size]
    return tags


def draw_sentences(rng, prefixes):
    """Both sides have tags that break the scheme, and the first sentence has every type."""
    every = ["O", *(f"{prefix}-{kind}" for prefix in prefixes for kind in TYPES)]

    def spoil(tags, risk):
        return [str(rng.choice(every)) if rng.random() < risk else tag for tag in tags]

    truth = [spoil(draw_tags(rng, prefixes), 0.03) for _ in range(rng.choice([5, 300]))]
    pred = [spoil(tags, rng.uniform(0, 0.5)) for tags in truth]
    opening = [f"{prefixes[0]}-{kind}" for kind in TYPES]
    return [opening, *truth], [opening, *pred]


def compare(truth, pred, option, **settings):
    report = metrics.classification_report(
        truth, pred, output_dict=True, zero_division=0, **settings
    )
    expected = {
        "records": sum(map(len, truth)),
        "accuracy": metrics.accuracy_score(truth, pred),
    }
    for row, figures in report.items():
        for name, value in figures.items():
            name = name.removesuffix("-score")
            if row in TYPES:
                expected[f"{name}:{row}"] = value
            elif name != "support":
                expected[f"{row.removesuffix(' avg')}_{name}"] = value
    pairs = list(zip(truth, pred, strict=True))
    tokens = ("".join(f"w {a} {b}\n" for a, b in zip(*pair, strict=True)) for pair in pairs)
    Run(tokens, option).expect(expected)
    Run((json.dumps({"labels": a, "predictions": b}) for a, b in pairs), option).expect(expected)


def lenient(rng):
    """That mode of seqeval does not know the L and U of BILOU."""
    for name in ("IOB2", "IOBES"):
        compare(*draw_sentences(rng, SCHEMES[name]), "--spans")


def strict(rng):
    for name, prefixes in SCHEMES.items():
        sentences = draw_sentences(rng, prefixes)
        compare(*sentences, "--spans=strict", mode="strict", scheme=getattr(scheme, name))


CHECKS = dict.fromkeys((lenient, strict), 10) if metrics else {}

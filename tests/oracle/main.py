"""Compares cmx with scikit-learn, SciPy and seqeval on seeded random inputs."""

import argparse
import sys
import warnings

import numpy as np
import of_comparing
import of_confidence
import of_inference
import of_labels
import of_probs
import of_scores
import of_sets
import of_sketch
import of_spans
from program import Mismatch

PARTS = {
    "labels": of_labels.CHECKS,
    "scores": of_scores.CHECKS,
    "probs": of_probs.CHECKS,
    "sets": of_sets.CHECKS,
    "spans": of_spans.CHECKS,
    "confidence": of_confidence.CHECKS,
    "inference": of_inference.CHECKS,
    "comparing": of_comparing.CHECKS,
    "sketch": of_sketch.CHECKS,
}


def parse_arguments():
    parser = argparse.ArgumentParser(prog="tests/oracle/run", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)"
    )
    parser.add_argument(
        "--first-seed", type=int, default=0, metavar="N", help="try other inputs"
    )
    settings = parser.parse_args()
    for name in set(settings.parts) - set(PARTS):
        parser.error(f"no part is called {name}")
    return settings


def main():
    settings = parse_arguments()
    # The inputs provoke 0/0 on purpose, and scikit-learn warns of each.
    warnings.simplefilter("ignore")
    passed = failed = 0
    for part in settings.parts or PARTS:
        if not PARTS[part]:
            print(f"skipped {part}, whose reference is not installed")
        for check, seeds in PARTS[part].items():
            for seed in range(settings.first_seed, settings.first_seed + seeds):
                try:
                    check(np.random.default_rng(seed))
                    passed += 1
                except Mismatch as mismatch:
                    print(
                        f"FAILED {part}, {check.__name__}, seed {seed}: {mismatch}",
                        flush=True,
                    )
                    failed += 1
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())

"""Times cmx beside its peers, checks the answers, and prints Markdown tables."""

import argparse
import sys

import solo
import standings
from follow import service
from live import live
from race import race
from timing import Failure
from tools import CACHE, setting
from ways import ways
from workloads import SUITES, WORKLOADS

SOLO_SUITES = {
    suite.__name__: suite
    for suite in (
        ways,
        solo.costs,
        solo.pipes,
        solo.scaling,
        solo.merging,
        solo.reports,
        live,
        service,
    )
}
RATIOS = *SUITES, "ways", "costs", "pipes", "scaling"


def parse_arguments():
    listing = [
        *(f"{name}: {' '.join(w.name for w in s)}" for name, s in SUITES.items()),
        f"without peers: {' '.join(SOLO_SUITES)}",
        f"ratios: {' '.join(RATIOS)}",
    ]
    parser = argparse.ArgumentParser(
        prog="tests/bench/run",
        description=__doc__,
        epilog="\n".join(listing),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="a suite or a workload (default: all)")
    add(
        "--rounds",
        type=int,
        default=3,
        metavar="N",
        help="runs per median (default: 3)",
    )
    add(
        "--remembered",
        action="store_true",
        help="reuse the peers' last times and answers",
    )
    add("--all-peers", action="store_true", help="also run sort and pandas")
    add("--unchecked", action="store_true", help="do not check the answers of cmx")
    add("--peers-only", action="store_true", help="only measure and remember the peers")
    settings = parser.parse_args()
    if "ratios" in settings.names:
        settings.names.remove("ratios")
        settings.names += RATIOS
    for name in settings.names:
        if name not in SUITES | WORKLOADS | SOLO_SUITES:
            parser.error(f"no suite or workload is called {name}; --help lists them")
    return settings


def main():
    settings = parse_arguments()
    names = settings.names or [*SUITES, *SOLO_SUITES]
    CACHE.mkdir(parents=True, exist_ok=True)
    failures, results = [], {}
    print(setting())

    for suite, workloads in SUITES.items():
        chosen = [w for w in workloads if suite in names or w.name in names]
        if chosen:
            standings.print_heading(suite)
        for workload in chosen:
            try:
                results[workload] = race(workload, settings)
                standings.print_result(workload, results[workload])
            except Failure as failure:
                failures.append(f"{workload.name}: {failure}")
    standings.print_summary(results)

    for suite, measure in SOLO_SUITES.items():
        if suite in names and not settings.peers_only:
            try:
                measure(settings.rounds)
            except Failure as failure:
                failures.append(f"{suite}: {failure}")

    return "\n".join(f"FAILED {failure}" for failure in failures) or 0


if __name__ == "__main__":
    sys.exit(main())

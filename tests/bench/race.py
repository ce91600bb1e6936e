"""Runs cmx and the peers on a workload, in turns, and checks that their answers agree."""

import json
from collections import defaultdict
from dataclasses import astuple, dataclass, replace

from answers import QUESTIONS
from peers import PEERS
from timing import Failure, Timing, summarise, timed
from tools import CACHE, CMX
from workloads import TEXT_ONLY

HOPELESS = 2  # a peer this many times slower than the best one runs only once
ONE_THREAD, TWO_THREADS, FLOOR = "cmx -j1", "cmx -j2", "wc -l"


@dataclass
class Result:
    own: dict  # timings of cmx and the floor, by name
    peers: dict  # timings by name
    answer: object


def job(workload, program):
    """The arguments of timed() that hand the workload's input to a program."""
    files = workload.input.files()
    if workload.way_in == "pipe":
        return program, f"cat {files}"
    if workload.way_in == "redirect":
        return (f"{program} <$(echo {files})",)
    return (f"{program} {files}",)


def cmx_job(workload, options):
    truth = f"--truth {workload.truth.files()}" if workload.truth else ""
    return job(workload, f"{CMX} {options} {workload.options} {truth}")


def memory_file(workload):
    """Workloads that ask the peers the same thing share a file."""
    return CACHE / "peers" / f"{workload.input.key}-{workload.question}.json"


def remember(workload, result):
    peers = {name: astuple(timing) for name, timing in result.peers.items()}
    memory_file(workload).parent.mkdir(exist_ok=True)
    memory_file(workload).write_text(
        json.dumps({"peers": peers, "answer": result.answer})
    )


def recall(workload):
    if not memory_file(workload).exists():
        return None
    saved = json.loads(memory_file(workload).read_text())
    peers = {name: Timing(*values) for name, values in saved["peers"].items()}
    return Result({}, peers, saved["answer"])


def check(workload, name, answer, expected):
    if not QUESTIONS[workload.question].agree(answer, expected):
        raise Failure(f"{name} answers {answer}, but the first peer {expected}")


def check_cmx(workload, expected):
    question = QUESTIONS[workload.question]
    workload = replace(workload, options=workload.options.removesuffix(TEXT_ONLY))
    for threads in (1, 2):
        _, output = timed(*cmx_job(workload, f"-j{threads} {question.cmx_options}"))
        check(workload, f"cmx -j{threads}", question.from_cmx(output), expected)


def first_round(workload, peers):
    """Each peer's first timing, in a list, and the answer that they all gave."""
    timings, answers = {}, []
    for peer in peers:
        timing, output = peer.run(workload)
        timings[peer.name] = [timing]
        if output:
            answers.append(QUESTIONS[workload.question].from_peer(output()))
            check(workload, peer.name, answers[-1], answers[0])
    return timings, answers[0] if answers else None


def race(workload, settings):
    jobs = {FLOOR: job(workload, "wc -l")}
    if not settings.peers_only:
        jobs |= {
            ONE_THREAD: cmx_job(workload, "-j1"),
            TWO_THREADS: cmx_job(workload, "-j2"),
        }
    timed(*jobs[FLOOR])  # fills the page cache

    remembered = recall(workload) if settings.remembered else None
    peers = (
        [] if remembered else [p for p in PEERS if p.present() and p.suits(workload)]
    )
    theirs, answer = first_round(workload, peers)
    best = min((first.seconds for (first,) in theirs.values()), default=0)
    contenders = [
        peer for peer in peers if theirs[peer.name][0].seconds < HOPELESS * best
    ]

    ours = defaultdict(list)
    # A run of a millisecond is mostly noise, and cheap to repeat.
    rounds = settings.rounds * (30 if workload.input.lines <= 1000 else 1)
    for turn in range(rounds):
        for peer in contenders if turn else []:
            theirs[peer.name].append(peer.run(workload)[0])
        for name, arguments in jobs.items():
            ours[name].append(timed(*arguments)[0])

    result = remembered or Result(
        {}, {name: summarise(t) for name, t in theirs.items()}, answer
    )
    result.own = {name: summarise(timings) for name, timings in ours.items()}
    if peers:
        remember(workload, result)
    if result.answer and not settings.peers_only and not settings.unchecked:
        check_cmx(workload, result.answer)
    return result

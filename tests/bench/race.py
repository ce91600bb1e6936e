"""Runs cmx and the peers on a workload, in turns, and checks that their answers agree."""

import json
from collections import defaultdict
from dataclasses import astuple, dataclass, replace

from answers import QUESTIONS
from peers import PEERS, SLOW_PEERS
from timing import Failure, Timing, summarise, timed
from tools import CACHE, CMX
from workloads import TEXT_ONLY

CMX_RUNS = 3  # of what a target judges, in each round, since they are short and so noisy
HOPELESS = 1.5  # a peer this many times slower than the best one runs only once
ENOUGH_SECONDS = 2.5  # nor does one run again after so long in all
ONE_THREAD, TWO_THREADS, FLOOR = "cmx -j1", "cmx -j2", "wc -l"


@dataclass
class Result:
    own: dict  # timings of cmx and the floor, by name
    peers: dict  # timings by name
    answer: object


def whole_process(timing):
    return timing.seconds


def in_process(timing):
    return timing.seconds - timing.start_up


MEASURES = whole_process, in_process


def job(workload, program):
    """The arguments of timed() that hand the workload's input to a program."""
    files = workload.input.files()
    if workload.way_in == "pipe":
        return program, f"cat {files}"
    if workload.way_in == "redirect":
        return (f"{program} <$(echo {files})",)
    return (f"{program} {files}",)


def cmx_job(workload, options):
    return job(workload, f"{CMX} {options} {workload.arguments()}")


def memory_file(workload):
    return CACHE / "peers" / f"{workload.input.key}-{workload.name}.json"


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
        timing, output = peer.run(workload, wants_answer=True)
        timings[peer.name] = [timing]
        answers.append(QUESTIONS[workload.question].from_peer(output()))
        check(workload, peer.name, answers[-1], answers[0])
    return timings, answers[0] if answers else None


def race(workload, settings):
    others = " ".join(source.files() for source in workload.sources()[1:])
    jobs = {FLOOR: job(workload, f"wc -l {others}")}
    if not settings.peers_only:
        jobs |= {
            ONE_THREAD: cmx_job(workload, "-j1"),
            TWO_THREADS: cmx_job(workload, "-j2"),
        }
    timed(*jobs[FLOOR])  # fills the page cache

    remembered = recall(workload) if settings.remembered else None
    peers = [
        peer
        for peer in ([] if remembered else PEERS)
        if peer.present() and peer.suits(workload)
        if settings.all_peers or peer.name not in SLOW_PEERS
    ]
    theirs, answer = first_round(workload, peers)
    firsts = {name: first for name, (first,) in theirs.items()}
    contenders = [
        peer
        for peer in peers
        if any(
            measure(firsts[peer.name]) < HOPELESS * min(map(measure, firsts.values()))
            for measure in MEASURES
        )
    ]

    ours = defaultdict(list)
    for turn in range(settings.rounds):
        for peer in contenders if turn else []:
            if sum(map(whole_process, theirs[peer.name])) < ENOUGH_SECONDS:
                theirs[peer.name].append(peer.run(workload, wants_answer=False)[0])
        for run in range(CMX_RUNS):
            for name, arguments in jobs.items():
                if not run or name != ONE_THREAD:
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

"""The measurements as Markdown, and how they stand against the targets."""

from tabulate import tabulate

RUNS = {
    "defaults": "Nothing cached, each tool on its defaults (ragas: `evaluate()`)",
    "cold": "Nothing cached, {in_flight} requests in flight (ragas: `metrics.collections`)",
    "cached": "No output changed, each tool's cache on (best of three)",
    "changed": "Only the answers changed, each tool's cache on, {in_flight} requests in flight",
    "start": "`--help` (ragas: its import; best of three)",
    "validate": "Validating the cases (best of three)",
    "checks": "A run of one check in code (best of three)",
}
PEERS = ("ragas", "deepeval", "promptfoo")

# What is compared: our run, the peers' run, the peers, the count, and how many times better ours should be.
TARGETS = (
    ("`ragas` engine, same number in flight", ("cold", "ragcheck-ragas"), "cold", ("ragas",), "seconds", 1),
    ("`ragas` engine, defaults", ("defaults", "ragcheck-ragas"), "defaults", ("ragas",), "seconds", 4),
    (
        "`ragas` engine, new answers, against no cache",
        ("changed", "ragcheck-ragas"),
        "cold",
        ("ragas",),
        "tokens",
        2,
    ),
    (
        "`ragas` engine, new answers, against no cache",
        ("changed", "ragcheck-ragas"),
        "cold",
        ("ragas",),
        "requests",
        2,
    ),
    ("`audit`", ("cold", "ragcheck-audit"), "cold", PEERS, "tokens", 2),
    ("`audit`", ("cold", "ragcheck-audit"), "cold", PEERS, "requests", 5),
    ("`audit`", ("cold", "ragcheck-audit"), "cold", PEERS, "seconds", 3),
    ("`audit`, against plain ragas", ("cold", "ragcheck-audit"), "cold", ("ragas",), "seconds", 5),
    ("No output changed, `ragas` engine", ("cached", "ragcheck-ragas"), "cached", PEERS, "seconds", 3),
    ("No output changed, `audit`", ("cached", "ragcheck-audit"), "cached", PEERS, "seconds", 3),
    ("`--help`, against a start", ("start", "ragcheck-ragas"), "start", PEERS, "seconds", 2),
    ("`validate`, against a start", ("validate", "ragcheck-ragas"), "start", PEERS, "seconds", 2),
    ("Checks alone, against a start", ("checks", "ragcheck-ragas"), "start", PEERS, "seconds", 2),
)


def print_tables(results, cases, in_flight):
    print(f"{cases} cases. The judge is a fake that takes 0.4 s plus 10 ms a token; a token is 4 characters.")
    for run, title in RUNS.items():
        rows = [
            (tool, m.requests, m.input_tokens, m.output_tokens, m.in_flight, m.seconds, round(m.megabytes))
            for (of_run, tool), m in results.items()
            if of_run == run
        ]
        headers = ("tool", "requests", "tokens in", "tokens out", "most in flight", "seconds", "peak MB")
        _print(title.format(in_flight=in_flight), headers, rows)
    _print(
        "Targets", ("work", "count", "best peer", "times better", "target", "met"), list(_standings(results))
    )

    ours, plain = results.get(("cold", "ragcheck-ragas")), results.get(("cold", "ragas"))
    if ours and plain:
        pairs = (
            pair for case in zip(ours.scores, plain.scores, strict=True) for pair in zip(*case, strict=True)
        )
        gap = max(abs(a - b) for a, b in pairs)
        print(f"\nThe `ragas` engine's scores differ from plain ragas's by at most {gap:.0e}.")


def _standings(results):
    for work, ours, run, peers, count, target in TARGETS:
        theirs = {peer: getattr(results[run, peer], count) for peer in peers if (run, peer) in results}
        if ours in results and theirs:
            best = min(theirs, key=theirs.get)
            ratio = theirs[best] / getattr(results[ours], count)
            yield work, count, best, ratio, target, "yes" if ratio >= target else "no"


def _print(title, headers, rows):
    if rows:
        print(f"\n### {title}\n\n{tabulate(rows, headers, tablefmt='pipe', floatfmt='.2f', intfmt=',')}")

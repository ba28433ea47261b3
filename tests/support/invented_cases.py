"""Seeded cases with recorded answers, made of random facts: five passages of about 120 words each."""

import random

_WORDS = (
    "northern central coastal eastern alpine western urban rural island harbour valley forest",
    "depot clinic library bakery garage studio museum school market hotel office workshop",
    "stores repairs rents inspects delivers collects paints weighs cleans labels tests recycles",
    "wooden electric antique folding copper plastic heavy spare glass leather woollen ceramic",
    "ladders kettles bicycles lamps chairs pumps clocks baskets radios mirrors tents drills",
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday weekend morning evening spring autumn",
)
_INVENTIONS = (
    "Members also receive free parking vouchers, lunch and a signed certificate from management.",
    "Late orders are refunded twice over, without any receipt or questions being asked.",
)


def invented_cases(count, seed=0):
    """Every seed gives the same questions, passages and references. Only the answers differ."""
    return [
        _case(number, random.Random(number), random.Random(f"{seed} {number}")) for number in range(count)
    ]


def _case(number, fixed, varying):
    passages = [[_fact(fixed) for _ in range(8)] for _ in range(5)]
    relevant = [fixed.choice(passages[fixed.choice((0, 0, 0, 1, 2))]) for _ in range(2)]
    reference = [*dict.fromkeys(relevant), *([_INVENTIONS[0]] if fixed.random() < 0.2 else [])]
    extra = [varying.choice(varying.choice(passages)) for _ in range(2)]
    if varying.random() < 0.2:
        extra[1] = _INVENTIONS[1]
    return {
        "id": f"case-{number}",
        "question": f"What does {' '.join(relevant[0].lower().split()[:3])} do, and when? (ticket {number})",
        "reference": " ".join(reference),
        "answer": " ".join(dict.fromkeys([*relevant, *extra])),
        "contexts": [" ".join(facts) for facts in passages],
    }


def _fact(rng):
    owner, place, verb, kind, thing, time = (rng.choice(words.split()) for words in _WORDS)
    amount, price = rng.randrange(10, 999), rng.randrange(10, 999)
    return f"The {owner} {place} {verb} {amount} {kind} {thing} each {time} for a fee of {price} euros."

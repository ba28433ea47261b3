import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.text.sentences import split_sentences


def sentences(text):
    return [span.of(text) for span in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Okoro opens at 9 a.m. on Mondays.", "It costs $3.50, e.g. for tea."],
        ["Returns take 30 days. [1]", "Shipping is free.[2][3]", "Ask us. [faq.md]"],
        ["It is free. (Source: faq.md)", "[Our page](https://example.com/a) says more."],
        ["**Done.**", "Next, open example.com/a.b?x=1 or app.config.yaml.", "*Then* wait."],
        ["No.", "We do not."],
        ["It does 25 km/h.", "Riders fall ill.", "Ship it to CA.", "See Roe v. Wade."],
        ['Use a 26" wheel.', "It is red.", 'Or take a 28" wheel.'],
        [
            "Офис на ул. Ленина, д. 5 в г. Москве.",
            "Это 5 тыс. руб. в месяц, т.е. дёшево.",
            "Всего 5 руб.",
            "Да.",
        ],
        ["Автор — А. С. Пушкин.", "Это было в 1830 г.", "Потом он уехал."],
        ["To np. kosztuje ok. 5 zł, m.in. przy ul. Długiej.", "W 2020 r. było taniej."],
        ["Kantor di Jl. Merdeka buka.", "Biayanya Rp. 50.000 per bulan."],
        ["Am 3. Oktober ist z.B. Ruhetag.", "Danach nicht."],
        ["यह मुफ़्त है।", "वह नहीं।", "هل هو مجاني؟", "نعم."],
        ["😀 One is here.", "Two \ud800 is there."],
    ],
)
def test_prose(expected):
    assert sentences(" ".join(expected)) == expected


def test_chinese_keeps_its_unpunctuated_last_sentence():
    assert sentences("商店九点开门。周日休息！停车免费") == ["商店九点开门。", "周日休息！", "停车免费"]
    assert sentences("商店九点开门\n周日休息") == ["商店九点开门", "周日休息"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown(newline):
    text = textwrap.dedent("""\
        ## 1. Returns

        1. Pack it. Seal it.
        2) Post it at any
           post office
           - [x] keep the receipt
        • Wait
        ---
        > Quoted text.

        | Plan | Price |
        |:-----|------:|
        | Basic. Small | $5 |

        ```sh
        run. It
        now
        ```
        -5 degrees is fine.
        """)
    assert sentences(text.replace("\n", newline)) == [
        "Returns",
        "Pack it.",
        "Seal it.",
        f"Post it at any{newline}   post office",
        "keep the receipt",
        "Wait",
        "Quoted text.",
        "| Plan | Price |",
        "| Basic. Small | $5 |",
        f"run. It{newline}now",
        "-5 degrees is fine.",
    ]


def test_a_list_written_on_one_line_loses_its_numbers():
    assert sentences("Do this: 1. Open it. 2. Close it.") == ["Do this:", "Open it.", "Close it."]
    assert sentences("1. Open it. 2. Close it.") == ["Open it.", "Close it."]
    assert sentences("How many? 30. That is all.") == ["How many?", "30.", "That is all."]


@pytest.mark.parametrize("width", range(24, 100, 7))
def test_hard_wrapped_prose_is_not_cut_at_each_line(width):
    expected = [
        "Parcels that were ordered before noon leave our warehouse on the same day and arrive within 3 days.",
        "Larger ones take a week, and the driver calls ahead.",
    ]
    assert [" ".join(s.split()) for s in sentences(textwrap.fill(" ".join(expected), width))] == expected


def test_short_lines_stay_apart():
    assert sentences("Opening hours\nWe open at nine.") == ["Opening hours", "We open at nine."]
    assert sentences("returns: 30 days\nshipping: free") == ["returns: 30 days", "shipping: free"]


@pytest.mark.parametrize("sentence", ["The shop opens at nine on Mondays.", "商店九点开门。"])
def test_long_text_is_split_like_short_text(sentence):
    assert sentences(" ".join([sentence] * 2000)) == [sentence] * 2000


PIECES = [
    "word",
    "Да",
    "店",
    " ",
    " ",
    "\n",
    "\r\n",
    ". ",
    "。",
    "!",
    "[1]",
    "**",
    '"',
    "|",
    "- ",
    "# ",
    "---",
    "😀",
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_spans_are_ordered_trimmed_and_lose_no_word(text):
    spans = split_sentences(text)
    assert all(a.end <= b.start for a, b in pairwise(spans))
    assert all(span.of(text) and span.of(text) == span.of(text).strip() for span in spans)
    assert [c for span in spans for c in span.of(text) if c.isalpha()] == [c for c in text if c.isalpha()]

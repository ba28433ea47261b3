import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.checks.grounding import Sources
from ragcheck.records.output import Passage
from ragcheck.text.numbers import has_number


def fault(sentence, source, question="What is it?"):
    return Sources(question, [Passage(text=source)]).fault(sentence)


def pairs(table):
    return [tuple(line.split(" | ")) for line in table.splitlines()]


SAME = """\
27,6 | 27.6
9,168,698 | 9 168 698
9.168.698 | 9\u202f168\u202f698
1,234.50 | 1.234,5
1'000 | 1000
12,34,567 | 1234567
$5.00 | 5 dollars
.5 | 0,5
Rp50.000 | 50 ribu
two weeks | 14 days
2-3 weeks | 14 to 21 days
48 hours | two days
24 months | 2 years
90 minutes | 1.5 hours
two and a half years | 30 months
1.5 million | 1,500,000
$5k | 5,000
$2bn | 2 billion
1,5 млн | 1 500 000
twenty-five days | 25 days
three hundred and five | 305
две недели | 14 дней
двадцати пяти лет | 25 лет
dwa tygodnie | 14 dni
dua puluh lima hari | 25 hari
empat belas hari | 2 minggu
三十天 | 30天
1.5万 | 15000
٣٠ | 30
３０日 | 30日
tres días | 3 días
50% | 50 percent
25 % | 0.25
1 1/2 cups | 1.5 cups
½ cup | 1/2 cup
5 pm | 17:00
5:30 p.m. | 17.30
9:00-17:00 | 9am to 5pm
с 9 до 18 | 09:00–18:00
2024-03-12 | 12 March 2024
12.03.2024 | March 12th, 2024
2018–19 | 2018 to 2019
2 kg | 2000 g"""

RESTATED = """\
7 days | a week
30 minutes | half an hour
12 months | setahun
50% | half of them
the 3rd | the third
12 pm | noon
about 9.2 million | 9,168,698
9.2 million | 9,168,698
nearly 28% | 27.6%
over 100 | 104
2 million | 2 to 3 million
the 1970s | 1979
200 | sizes 100 200 300
24/7 | 24 hours, 7 days"""

WRONG = """\
2.76 | 27.6
276 | 27.6
27 | 27.6
1,500 | 1.5
168 | 9,168,698
9 168 699 | 9,168,698 and 9 more
90 days | 30 days
it documents 45 cases | 54 cases
ninety days | 30 days
three weeks | 14 days
три недели | 14 дней
trzy lata | 2 lata
tiga hari | 5 hari
1.5 billion | 1.5 million
9.4 million | 9,168,698
about 40% | 27.6%
around 2020 | 2015
30 days | from 9:30
5 am | 17:00
5:45 pm | 17:30
2024-03-13 | 12 March 2024
10-25 | 10-20
Rp60.000 | Rp50.000
退货期为90天 | 退货期为30天
1234567890123456789012345678901 | 1234567890123456789012345678902"""


@pytest.mark.parametrize(("one", "other"), pairs(SAME))
def test_a_number_is_found_however_either_side_writes_it(one, other):
    assert fault(f"So {one}.", f"So {other}.") is None
    assert fault(f"So {other}.", f"So {one}.") is None


@pytest.mark.parametrize(("answer", "source"), pairs(RESTATED))
def test_a_plain_restatement_is_supported(answer, source):
    assert fault(f"So {answer}.", f"So {source}.") is None
    assert fault(f"So {answer}.", "So it is.") == "number"


@pytest.mark.parametrize(("answer", "source"), pairs(WRONG))
def test_another_number_is_flagged(answer, source):
    assert fault(f"So {answer}.", f"So {source}.") == "number"


@pytest.mark.parametrize(
    "sentence",
    [
        "4. Open it.",
        "Step 4: open it, then repeat steps 2 and 3.",
        "Either (1) open it or (2) close it.",
        "Open it [1].",
        "Passage 1 says to open it.",
        "There are two options, and one is first.",
        "COVID-19 and CO2 appear in 3D.",
        "See https://example.com/2024/7.",
        "Ten dzień jest wolny.",
    ],
)
def test_what_is_no_number(sentence):
    assert not has_number(sentence)
    assert fault(sentence, "Open it.") is None


def test_numbers_from_the_question_are_known():
    assert fault("No, 45 days is too late.", "Within a month.", "Can I return it after 45 days?") is None


@given(st.integers(0, 10**12), st.integers(1, 99), st.permutations([",.", ".,", " ,", "'."]))
def test_separators_never_matter_and_digits_always_do(whole, cents, styles):
    def write(number, style):
        return f"It is {number:,}.{cents:02} now".translate(str.maketrans(",.", style))

    assert fault(write(whole, styles[0]), write(whole, styles[1])) is None
    assert fault(write(whole + 1, styles[0]), write(whole, styles[1])) == "number"


@given(
    st.lists(
        st.sampled_from([*"0019.,:/- ½²٣%[]()十万", "9" * 40, " million", " pm", "about ", " and a half"])
    ).map("".join)
)
def test_a_text_supports_its_own_numbers(text):
    assert fault(text, text) != "number"


RETRIEVED = [
    Passage(text="It is free.[12]", source="docs/return-policy.md"),
    Passage(text="Yes.", source="kb-77"),
]


@pytest.mark.parametrize(
    "mark",
    [
        *["[1]", "[1, 2]", "[^2]", "【2】", "[doc2]", "(Passage 2)", "[Source 1]", "[12]", "[kb-77]"],
        *["[return-policy.md#fees]", "(Source: Return policy)", "[policy](docs/return-policy.md)"],
        *["[Enter]", "`rows[9]`", "[see above]", "[N/A]"],
    ],
)
def test_a_retrieved_source_may_be_cited(mark):
    assert Sources("", RETRIEVED).fault(f"It is free {mark}.") is None


@pytest.mark.parametrize(
    "mark",
    [
        "[3]",
        "[1-3]",
        "[1][7]",
        "(passage 4)",
        "[kb-7]",
        "[policy.md]",
        "(Source: Warranty)",
        "(Source: Free)",
        "[x](docs/x.md)",
    ],
)
def test_a_source_that_was_not_retrieved_is_flagged(mark):
    assert Sources("", RETRIEVED).fault(f"It is free {mark}.") == "no_source"


def test_a_name_cannot_be_refuted_when_passages_have_none():
    assert fault("It is free [faq.md].", "It is free.") is None


def test_latin_letters_inside_a_cyrillic_word():
    assert fault("Доставка бесплаtная.", "Доставка бесплатная.") == "no_source"
    assert fault("IT-отдел выдаёт iPhone.", "Отдел выдаёт телефон.") is None
    assert fault("Придёт SMSка.", "Вам придёт smsка.") is None

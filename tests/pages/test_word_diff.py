import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.report.diff import word_diff

TEXTS = st.text(alphabet="ab 九点.\n🎉", max_size=30)


@pytest.mark.parametrize(
    ("before", "after", "removed", "added"),
    [
        ("It takes 30 days.", "It takes 60 days.", ["30"], ["60"]),
        ("Bring a red hat today.", "Bring a blue coat today.", ["red hat"], ["blue coat"]),
        ("商店九点开门。", "商店十点开门。", ["九"], ["十"]),
        ("Red, the first.", "Green, the second.", ["Red", "first"], ["Green", "second"]),
        ("Bring the receipt.", "Telephone the office.", ["Bring the receipt."], ["Telephone the office."]),
        ("Yes.", "Yes. Really.", [], [" Really."]),
    ],
)
def test_only_the_changed_words_are_marked(before, after, removed, added):
    pieces = word_diff(before, after)
    assert [text for kind, text in pieces if kind == "removed"] == removed
    assert [text for kind, text in pieces if kind == "added"] == added


@given(TEXTS, TEXTS)
def test_both_texts_can_be_read_back(before, after):
    pieces = word_diff(before, after)
    assert "".join(text for kind, text in pieces if kind != "added") == before
    assert "".join(text for kind, text in pieces if kind != "removed") == after

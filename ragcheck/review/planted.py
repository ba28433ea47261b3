"""The built-in calibration set."""

from pathlib import Path

from ragcheck.files.read import read_data
from ragcheck.review.labels import LabelledAnswer


def planted_answers() -> list[LabelledAnswer]:
    """Each clean answer, then the same with one error planted in it."""
    answers = []
    for text in read_data(Path(__file__).with_name("planted.yaml")):
        clean = LabelledAnswer(
            id=text["id"],
            question=text["question"],
            contexts=text["contexts"],
            answer=text["answer"],
            faithful=True,
        )
        wrong = clean.answer.replace(text["right"], text["wrong"])
        planted = {
            "id": f"{clean.id}-{text['error']}",
            "answer": wrong,
            "faithful": False,
            "error": text["error"],
        }
        answers += [clean, clean.model_copy(update=planted)]
    return answers

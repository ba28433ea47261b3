import textwrap

import pytest

from ragcheck.errors import RagcheckError
from ragcheck.golden.load import load_dataset


class Folder:
    """Datasets in a temporary folder, read in this process."""

    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return file

    def workbook(self, name, merge=None, **sheets):
        import openpyxl

        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title == "hidden" else "visible"
            for row in rows:
                sheet.append(row)
            if merge:
                sheet.merge_cells(merge)
        book.save(self.path / name)

    def load(self, name, text=None, *, columns=None, pipeline=False):
        if text is not None:
            self.write(name, text)
        return load_dataset([name], self.path, columns=columns or {}, has_pipeline=pipeline)

    def cases(self, *arguments, **options):
        return self.load(*arguments, **options).cases

    def case(self, *arguments, **options):
        (case,) = self.cases(*arguments, **options)
        return case

    def error(self, *arguments, **options):
        with pytest.raises(RagcheckError) as caught:
            self.load(*arguments, **options)
        return str(caught.value)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)

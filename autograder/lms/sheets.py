"""Reading and writing tables of text, as LMSs export them and as spreadsheets save them again."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from autograder.collect.people import fold
from autograder.errors import UserError
from autograder.files import decode
from autograder.reports.table import as_text

_MOST_TITLE_ROWS = 30


@dataclass(frozen=True)
class Sheet:
    name: str
    header: list[str]
    # By row number. Each is as long as the header, and none is empty.
    rows: dict[int, list[str]]

    def columns(self, *titles: str) -> list[int]:
        """Those with one of these titles, in the titles' order, whatever the case, accents and spaces."""
        folded = [fold(title) for title in self.header]
        return [index for title in map(fold, titles) for index, own in enumerate(folded) if own == title]

    def column(self, *titles: str) -> int | None:
        return next(iter(self.columns(*titles)), None)

    def matching(self, pattern: str) -> dict[int, re.Match[str]]:
        return {i: match for i, title in enumerate(self.header) if (match := re.fullmatch(pattern, title, re.I))}

    def fault(self, number: int, message: str) -> UserError:
        return UserError(f"{self.name}, row {number}: {message}.")


def read_sheet(name: str, content: bytes, ids: Callable[[Sheet], list[int]]) -> Sheet | None:
    """The table under the row that has the most id columns, whatever stands above it."""
    # Ties go to the fuller row, and then to the higher.
    candidates = [
        ((len(found), sum(map(bool, row)), -line), line, table)
        for table in _readings(name, content)
        for line, row in enumerate(table[:_MOST_TITLE_ROWS], 1)
        if (found := ids(Sheet(name, row, {})))
    ]
    if not candidates:
        return None
    _rank, line, table = max(candidates, key=lambda candidate: candidate[0])
    sheet = Sheet(name, table[line - 1], {})
    while not sheet.header[-1]:
        sheet.header.pop()
    width = len(sheet.header)
    for number, row in enumerate(table[line:], line + 1):
        if any(row[width:]):
            raise sheet.fault(number, "it has more cells than the header. Is there a separator inside a name?")
        if any(row) and row[:width] != sheet.header:
            sheet.rows[number] = row[:width] + [""] * (width - len(row))
    return sheet


def _readings(name: str, content: bytes) -> Iterator[list[list[str]]]:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _worksheets(name, content)
        return
    text = decode(content)
    for separator in ",;\t|:":
        try:
            rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
            yield [[_clean(cell) for cell in row] for row in rows]
        except csv.Error as error:
            raise UserError(f"{name} is not a table: {error}.") from error


def _worksheets(name: str, content: bytes) -> list[list[list[str]]]:
    from openpyxl import load_workbook

    try:
        tables = [list(sheet.values) for sheet in load_workbook(io.BytesIO(content), data_only=True).worksheets]
    except Exception as error:  # openpyxl has no exception of its own for a damaged file.
        raise UserError(f"{name} is not a whole .xlsx file. Save it as .xlsx or CSV.") from error
    return [[[_clean("" if cell is None else str(cell)) for cell in row] for row in table] for table in tables]


def _clean(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip().strip("\u200b\ufeff")


def number(cell: str) -> float | None:
    """The last point or comma is the decimal mark, and any before it group thousands."""
    match = re.fullmatch(r"(\d+(?:[.,\s]\d{3})*?)(?:[.,](\d+))?", cell)
    return float(f"{fold(match[1])}.{match[2] or 0}") if match else None


def write_csv(rows: Iterable[list[str]], quote_all: bool = False) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")

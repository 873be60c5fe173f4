"""Reading and writing tables of text, as LMSs export them and as spreadsheets save them again."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from autograder.collect.people import fold
from autograder.errors import UserError
from autograder.files import decode
from autograder.i18n import _
from autograder.reports.table import as_text

_MOST_TITLE_ROWS = 30
_ENCODINGS = ("cp1252", "mac_roman", "utf-16-le", "utf-16-be")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\u202a-\u202e\ufeff]")
# As #REF!, #¡VALOR! and #N/D. Taken for text, one would be an id, or a team of all whose formula failed.
_FORMULA_ERROR = re.compile(r"#[¡¿]?[A-Z/0]+[!?]|#N/[AD]")

_Table = list[list[str]]


class Place(NamedTuple):
    tab: str
    row: int


@dataclass(frozen=True)
class Sheet:
    name: str
    header: list[str]
    # By row number. Each is as long as the header, and none is empty.
    rows: dict[int, list[str]]
    # For a workbook, where each row is. The numbers above run on from one tab to the next.
    places: dict[int, Place] = field(default_factory=dict)

    def columns(self, *titles: str) -> list[int]:
        """Those with one of these titles, in the titles' order, whatever the case, accents and spaces."""
        own = [_spellings(title) for title in self.header]
        found = (index for title in titles for index, each in enumerate(own) if not each.isdisjoint(_spellings(title)))
        return list(dict.fromkeys(found))

    def column(self, *titles: str) -> int | None:
        return next(iter(self.columns(*titles)), None)

    def matching(self, pattern: str) -> dict[int, re.Match[str]]:
        return {i: match for i, title in enumerate(self.header) if (match := re.fullmatch(pattern, title, re.I))}

    def tab(self, number: int) -> str:
        return self.places[number].tab if self.places else ""

    def place(self, number: int) -> str:
        if self.places:
            return _("sheet '{tab}', row {row}").format(**self.places[number]._asdict())
        return _("row {row}").format(row=number)

    def fault(self, number: int, message: str) -> UserError:
        return UserError(f"{self.name}, {self.place(number)}: {message}.")


@lru_cache(maxsize=4096)
def _spellings(title: str) -> frozenset[str]:
    """Also without its accented letters, which a wrong encoding turns into others: CÃ³digo, C?digo."""
    unaccented = fold(title.encode("ascii", "ignore").decode())
    return frozenset([fold(title), unaccented] if len(unaccented) > 4 else [fold(title)])


def read_sheets(name: str, content: bytes, ids: Callable[[Sheet], list[int]]) -> list[Sheet]:
    """The table of a text file, or of each visible tab of a workbook, if it has id columns."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        found = [_sheet(name, [table], ids, tab) for tab, table in _visible_tabs(name, content).items()]
    else:
        found = [_sheet(name, _readings(name, content), ids)]
    return [sheet for sheet in found if sheet]


def read_sheet(name: str, content: bytes, ids: Callable[[Sheet], list[int]]) -> Sheet | None:
    """The first of them."""
    return next(iter(read_sheets(name, content, ids)), None)


def _sheet(name: str, readings: Iterable[_Table], ids: Callable[[Sheet], list[int]], tab: str = "") -> Sheet | None:
    """The table under the row that has the most id columns, whatever stands above it."""
    # Ties go to the fuller row, and then to the higher.
    candidates = [
        ((len(found), sum(map(bool, row)), -line), line, table)
        for table in readings
        for line, row in enumerate(table[:_MOST_TITLE_ROWS], 1)
        if (found := ids(Sheet(name, row, {})))
    ]
    if not candidates:
        return None
    _rank, line, table = max(candidates, key=lambda candidate: candidate[0])
    header, body = table[line - 1], table[line:]
    width = max(index for index, title in enumerate(header, 1) if title)
    # A spreadsheet makes every row as long as the longest, so there a cell with no title is only a remark.
    is_rectangle = all(len(row) == len(header) for row in body if any(row))
    sheet = Sheet(name, header[:width], {})
    for number, row in enumerate(body, line + 1):
        if any(row[width:]) and not is_rectangle:
            raise sheet.fault(number, "it has more cells than the header. Is there a separator inside a name?")
        if any(row[:width]) and row[:width] != sheet.header:
            sheet.rows[number] = row[:width] + [""] * (width - len(row))
            if tab:
                sheet.places[number] = Place(tab, number)
    return sheet


def _readings(name: str, content: bytes) -> Iterator[_Table]:
    text = decode(content, _ENCODINGS)
    for separator in ",;\t|:":
        try:
            rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
            yield [[_clean(cell) for cell in row] for row in rows]
        except csv.Error as error:
            raise UserError(f"{name} is not a table: {error}.") from error


def _visible_tabs(name: str, content: bytes) -> dict[str, _Table]:
    from openpyxl import load_workbook

    try:
        tabs = load_workbook(io.BytesIO(content), data_only=True).worksheets
        return {tab.title: _cells(tab) for tab in tabs if tab.sheet_state == "visible"}
    except Exception as error:  # openpyxl has no exception of its own for a damaged file.
        raise UserError(f"{name} is not a whole .xlsx file. Save it as .xlsx or CSV.") from error


def _cells(tab: Any) -> _Table:
    table = [[_clean("" if cell is None else str(cell)) for cell in row] for row in tab.values]
    # A team's name is often one cell, merged down its members' rows.
    for merged in tab.merged_cells.ranges:
        for row in table[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = table[merged.min_row - 1][merged.min_col - 1]
    return table


def _clean(cell: str) -> str:
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", cell)).strip()
    return "" if _FORMULA_ERROR.fullmatch(text) else text


def number(cell: str) -> float | None:
    """The last point or comma is the decimal mark, and any before it group thousands."""
    match = re.fullmatch(r"(\d+(?:[.,\s]\d{3})*?)(?:[.,](\d+))?", cell)
    return float(f"{fold(match[1])}.{match[2] or 0}") if match else None


def write_csv(rows: Iterable[list[str]], quote_all: bool = False) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")

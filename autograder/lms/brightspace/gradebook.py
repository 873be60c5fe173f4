"""Brightspace's grades export and import."""

from autograder.lms.import_file import ImportFile, picked
from autograder.lms.sheets import Sheet, write_csv

_END = "End-of-Line Indicator"
_ITEM = r"((.+) Points Grade)(?: <(?:[^:>]*: ?([\d.,]+))?.*>)?"


def recognises(sheet: Sheet) -> bool:
    return bool(sheet.columns(_END) and sheet.columns("OrgDefinedId", "Username"))


def fill(import_file: ImportFile) -> bytes:
    sheet, items = import_file.sheet, import_file.sheet.matching(_ITEM)
    column = import_file.choose({index: match[2] for index, match in items.items()})
    header = [items[column][1] if index == column else title for index, title in enumerate(sheet.header)]
    rows = [header, *import_file.rows(column, items[column][3] or "")]
    return write_csv(picked(rows, [*sheet.columns("OrgDefinedId", "Username"), column, *sheet.columns(_END)]))

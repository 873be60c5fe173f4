"""Brightspace's grades export and import."""

from autograder.lms.sheets import Sheet, write_csv
from autograder.lms.upload import Upload, picked

_END = "End-of-Line Indicator"
_ITEM = r"((.+) Points Grade)(?: <(?:[^:>]*: ?([\d.,]+))?.*>)?"


def recognises(sheet: Sheet) -> bool:
    return bool(sheet.columns(_END) and sheet.columns("OrgDefinedId", "Username"))


def fill(upload: Upload) -> bytes:
    sheet, items = upload.sheet, upload.sheet.matching(_ITEM)
    column = upload.choose({index: match[2] for index, match in items.items()})
    header = [items[column][1] if index == column else title for index, title in enumerate(sheet.header)]
    rows = [header, *upload.rows(column, items[column][3] or "")]
    return write_csv(picked(rows, [*sheet.columns("OrgDefinedId", "Username"), column, *sheet.columns(_END)]))

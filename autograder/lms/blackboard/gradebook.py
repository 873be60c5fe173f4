"""Blackboard's Grade Center: its offline file."""

import re

from autograder.lms.import_file import ImportFile, picked
from autograder.lms.sheets import Sheet, write_csv

_ITEM = r"(.+?) ?\[[^\]\d]*([\d.,]*)[^\]]*\] ?\|\d+"


def recognises(sheet: Sheet) -> bool:
    return bool(sheet.matching(_ITEM) and sheet.columns("Username", "Nombre de usuario"))


def fill(import_file: ImportFile) -> bytes:
    sheet, items = import_file.sheet, import_file.sheet.matching(_ITEM)
    column = import_file.choose({index: match[1] for index, match in items.items()})
    marks = {cell[-3] for row in sheet.rows.values() for i in items if re.fullmatch(r"\d+[.,]\d\d", cell := row[i])}
    comma = "," in marks if marks else "puntos totales" in sheet.header[column].lower()
    # It writes 1,000 for a thousand, and never ends decimals with a zero.
    maximum = re.sub(rf"[{'.' if comma else ','}](?=\d{{3}})|[.,](?=\d\d0$)", "", items[column][2])
    # Only the download of a single column has these, and it is uploaded with all of them.
    feedback = sheet.column("Feedback to Learner", "Comentarios para el alumno") if len(items) == 1 else None
    style = sheet.column("Feedback Format", "Formato de comentarios")
    rows = import_file.rows(column, maximum, comma, comments=None if style is None else feedback)
    if feedback is not None and style is not None:
        for row in rows:
            row[style] = row[style] or "SMART_TEXT"
    kept = [*range(min(items)), *range(column, column + 1 if feedback is None else len(sheet.header))]
    return write_csv(picked([sheet.header, *rows], kept), quote_all=True)

"""A roster that is spread over the tabs of a workbook, usually one for each section."""

from collections import Counter

from autograder.collect.people import fold
from autograder.errors import UserError
from autograder.i18n import _
from autograder.lms import columns, teams
from autograder.lms.sheets import Sheet


def join_lists(sheets: list[Sheet]) -> Sheet:
    return _joined([sheet for sheet in sheets if _lists_students(sheet)] or sheets)


def _lists_students(sheet: Sheet) -> bool:
    """A tab of topics or rooms may have a column of codes too, but not with names or teams, nor alone."""
    has_only_ids = len(sheet.columns(*columns.IDS)) == len(sheet.header)
    return has_only_ids or bool(columns.name_columns(sheet) or sheet.columns(*teams.TITLES))


def join_exports(sheets: list[Sheet]) -> Sheet:
    """`export` fills them in as one file, so they must be sections of one download, and not an old and a new one."""
    if len(sheets) == 1:
        return sheets[0]
    identities = Counter(identity for sheet in sheets for identity in _identities(sheet))
    if any(sheet.header != sheets[0].header for sheet in sheets) or max(identities.values(), default=0) > 1:
        message = _(
            "{file} holds different downloads from the LMS, each in a sheet. Delete or hide all but the newest."
        )
        raise UserError(message.format(file=sheets[0].name))
    return _joined(sheets)


def _identities(sheet: Sheet) -> set[tuple[str, ...]]:
    ids, names = sheet.columns(*columns.IDS), columns.name_columns(sheet)
    rows = (row for row in sheet.rows.values() if any(row[column] for column in ids))
    return {tuple(row[column] for column in ids + names) for row in rows}


def _joined(sheets: list[Sheet]) -> Sheet:
    """One table, with every column that any of them has."""
    if len(sheets) == 1:
        return sheets[0]
    titles: dict[tuple[str, int], str] = {}
    for sheet in sheets:
        titles |= {
            key: title for key, title in zip(_column_keys(sheet), sheet.header, strict=True) if key not in titles
        }
    whole = Sheet(sheets[0].name, list(titles.values()), {})
    for sheet in sheets:
        keys = _column_keys(sheet)
        for number, row in sheet.rows.items():
            cells, line = dict(zip(keys, row, strict=True)), len(whole.rows) + 1
            whole.rows[line], whole.places[line] = [cells.get(key, "") for key in titles], sheet.places[number]
    return whole


def _column_keys(sheet: Sheet) -> list[tuple[str, int]]:
    """Each title, and how often it has come so far."""
    seen: Counter[str] = Counter()
    keys = []
    for title in map(fold, sheet.header):
        seen[title] += 1
        keys.append((title, seen[title]))
    return keys

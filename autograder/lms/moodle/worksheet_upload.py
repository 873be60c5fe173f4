"""Filling in Moodle's grading worksheet, for its "Upload grading worksheet"."""

from contextlib import suppress

from autograder.collect.people import fold
from autograder.errors import UserError
from autograder.i18n import _
from autograder.lms.import_file import ImportFile, Table, picked
from autograder.lms.moodle import worksheet
from autograder.lms.moodle.worksheet import cell
from autograder.lms.outgoing import is_our_comment, sealed_comment
from autograder.lms.sheets import Sheet
from autograder.times import read_time


def tables(import_file: ImportFile) -> tuple[Table, Table | None]:
    """The worksheet, and perhaps a second one with the rows that must not carry a comment.

    Moodle strips a comment of its markup for the download, and stores any uploaded cell that differs, even a blank.
    So only a file without that column leaves a teacher's comment alone.
    """
    sheet, maximum = import_file.sheet, worksheet.maximum(import_file.sheet)
    grade, comment = sheet.column(*worksheet.GRADE), sheet.column(*worksheet.COMMENT)
    if grade is None or not maximum:
        raise UserError(f"{sheet.name} lacks the grade or its maximum. Set the Moodle assignment to take points.")
    rows = import_file.rows(grade, maximum, comma="," in maximum, held=_held(import_file))
    if any(len(final.person.keys_in("moodle")) > 1 for final in import_file.sent):
        raise UserError(f"{sheet.name} is the worksheet of another assignment than the one given to `grade`.")

    commented, bare, kept = [], [], []
    wants_comments = comment is not None and _may_send_comments(import_file)
    for row, final in zip(rows, import_file.sent, strict=True):
        if comment is None or not wants_comments:
            bare.append(row)
        elif _may_hold_a_teachers_comment(sheet, row):
            bare.append(row)
            kept.append(final.person.label)
        else:
            if row[comment]:
                import_file.notes[
                    _("Replaces the comment of an earlier export, with any picture or link added to it")
                ] += 1
            row[comment] = sealed_comment(import_file.finals.detailed(final))
            commented.append(row)
        _rewrite_grading_time(import_file, row)

    if kept:
        message = _("No comment for {students}, since it could replace one that was written in Moodle.")
        import_file.warnings.append(message.format(students=", ".join(kept)))
    import_file.warnings.append(_on_automatic_attempts(with_comments=bool(commented)))
    without_column = picked([sheet.header, *bare], [index for index in range(len(sheet.header)) if index != comment])
    if not commented:
        return without_column, None
    return [sheet.header, *commented], without_column if bare else None


def _on_automatic_attempts(with_comments: bool) -> str:
    """The worksheet does not show how the assignment grants attempts."""
    if with_comments:
        return _(
            "If the assignment grants attempts automatically, export again with --no-comments: there, a grade with a "
            "comment uses up an attempt and is erased from Moodle's gradebook."
        )
    return _("If the assignment grants attempts automatically, each grade closes an attempt, even an empty one.")


def _held(import_file: ImportFile) -> dict[int, str]:
    """By row number, why Moodle would ignore the row or do harm with it."""
    held = {}
    for line, person in import_file.people.items():
        if fold(cell(import_file.sheet, import_file.sheet.rows[line], worksheet.CAN_BE_CHANGED)) == "no":
            held[line] = _(
                "The grade is locked or overridden in Moodle's gradebook. Undo that there and download the worksheet "
                "again, or enter the grade there."
            )
        elif person.reopened:
            held[line] = _(
                "A new attempt is open and empty. The worksheet hides the grade that they have, and uploading another "
                "may use up the attempt. Enter the grade in Moodle, or wait for their new work."
            )
    return held


def _may_send_comments(import_file: ImportFile) -> bool:
    """Moodle saves the grade, may open a new attempt, and then saves the comment there, with no grade."""
    if import_file.with_comments and any(person.reopened for person in import_file.people.values()):
        import_file.warnings.append(
            _("No comments are sent, since attempts reopen in this assignment and a comment could erase the grade.")
        )
        return False
    return import_file.with_comments


def _may_hold_a_teachers_comment(sheet: Sheet, row: list[str]) -> bool:
    if text := cell(sheet, row, worksheet.COMMENT):
        return not is_our_comment(text)
    # A comment that is only a picture is downloaded as a blank, so a blank counts only if nobody has saved the grade.
    # Just opening the grader's page gives the grade the submission's time.
    return cell(sheet, row, worksheet.GRADED_AT) not in ("-", cell(sheet, row, worksheet.HANDED_IN))


def _rewrite_grading_time(import_file: ImportFile, row: list[str]) -> None:
    """Moodle skips a row whose grade is newer than this cell, and cannot read its own Spanish dates."""
    column, settings = import_file.sheet.columns(*worksheet.GRADED_AT)[0], import_file.finals.assignment.course.settings
    with suppress(ValueError):
        row[column] = settings.zoned(read_time(row[column])).isoformat()

"""The names of Moodle's groups, which its zip and its worksheet spell differently."""

import html
import re

from autograder.collect.people import fold

# The id of the one submission that Moodle keeps for all the students who have no group, or more than one.
DEFAULT_GROUP = "moodle-default-group"

# What the worksheet says of those students, in English and in Spain's and Mexico's Spanish.
_DEFAULT_NAMES = ("Default group", "Grupo predeterminado", "Grupo por defecto")
_CANNOT_HAND_IN = (
    *("Not a member of any group", "No perteneces a ningún grupo", "No es miembro de ningún grupo"),
    *("Member of more than one group", "Miembro de más de un grupo"),
)
_ENTITY_WITHOUT_AMPERSAND = re.compile(r"(amp|lt|gt|quot|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


def name_in_zip(folder_name: str) -> str:
    """Moodle escapes the name as HTML and then drops each `&`, so that `R&D` becomes `Ramp;D`."""
    return _ENTITY_WITHOUT_AMPERSAND.sub(lambda entity: html.unescape(f"&{entity[0]}"), folder_name)


def name_in_worksheet(cell: str) -> str:
    """Empty for a student who is in no group of their own."""
    folded = fold(cell)
    if folded in map(fold, _DEFAULT_NAMES) or folded.startswith(tuple(map(fold, _CANNOT_HAND_IN))):
        return ""
    # In the zip, `Camp; 2` cannot be told from an escaped name, so it is read in the same way here.
    return name_in_zip(cell)

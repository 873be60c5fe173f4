"""Finding, among the files that one student handed in, the work to grade."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from autograder.authoring.handout import Handout
from autograder.collect.answers import without_other_outputs
from autograder.collect.candidates import Candidate, tasks_in
from autograder.collect.contents import File, open_files, too_much
from autograder.collect.entries import Entry
from autograder.collect.uses import Uses, place_beside
from autograder.collect.work import Unreadable, Work
from autograder.i18n import _

MAX_DATA_BYTES = 3 << 20
_MOST_CANDIDATES = 100
_MOST_NAMED = 10
_LONGEST_NAME = 100


def choose_work(entries: Iterable[Entry], handout: Handout) -> Work:
    """The file that attempts every task that any of the others attempts, with the files that it uses."""
    files = open_files(entries)
    candidates = _candidates(files, handout)
    problems = [file.problem for file in files if file.problem]
    # A blank template beside a file that cannot be read is not the work.
    if not candidates or (problems and all(each.is_blank for each in candidates)):
        problems = [_other_assignment(file, handout) for file in files if file.work and not candidates] + problems
        raise Unreadable(" ".join(map(str, problems[:3])) or _nothing_among(files))
    chosen = _best(candidates, files)
    work = chosen.work if len(files) == 1 else _with_the_rest(chosen, candidates, files)
    return without_other_outputs(work, handout)


def _candidates(files: list[File], handout: Handout) -> list[Candidate]:
    # A notebook may take all its tasks from a module. A script that names none is somebody's library.
    mains = [file for file in files if file.work and (file.kind == "notebook" or tasks_in(file.code, handout))]
    if len(mains) > _MOST_CANDIDATES:
        raise too_much()
    uses = Uses(files)
    found = [Candidate(file, file.work, uses.of(file), handout) for file in mains if file.work]
    return [each for each in found if each.defined]


def _best(candidates: list[Candidate], files: list[File]) -> Candidate:
    if len(candidates) == 1:
        return candidates[0]
    uses = {each.file: set(each.uses.values()) if each.attempted else set() for each in candidates}
    # A module is part of the work that uses it. Of two files that name each other, neither is.
    parts = {
        file
        for user in candidates
        for file in uses[user.file]
        if user.file not in uses.get(file, ()) and (file.kind == "script" or not user.is_script)
    }
    rivals = [each for each in candidates if each.file not in parts] or candidates
    everything: set[str] = set().union(*(each.attempted for each in rivals))
    complete = [each for each in rivals if each.attempted == everything]
    worked_on = [each for each in complete if not each.is_blank] or complete
    best = [each for each in worked_on if not each.is_script] or worked_on
    if not best or (everything and len({each.work.code for each in best}) > 1):
        message = _("Several files hold different work: {files}. Ask which one counts, and remove the others.")
        raise Unreadable(message.format(files=_names([each.file for each in best or rivals], files)))
    return max(best, key=lambda each: (len(each.begun), sum(map(len, each.answers.values()))))


def _with_the_rest(chosen: Candidate, candidates: list[Candidate], files: list[File]) -> Work:
    position = {file: number for number, file in enumerate(files)}
    # In the order of the files, on which the digest depends.
    places = sorted(chosen.uses.items(), key=lambda item: position[item[1]])
    modules = {str(place): file.code for place, file in places if place.suffix == ".py" and not file.problem}
    data, left_out = _data(chosen, [(place, file) for place, file in places if str(place) not in modules])
    used = {chosen.file, *chosen.uses.values()}
    unused = [file for file in files if file not in used and not file.entry.is_stand_in]
    unused = [file for file in unused if file.kind != "zip" or file.problem]
    notes = []
    if unused:
        message = _("{file} was graded. Also handed in, and not used: {others}.")
        # Code first, since the list may be cut short.
        unused.sort(key=lambda file: (file.entry.is_hidden, not (file.work or file.may_be_lost_work)))
        notes.append(message.format(file=_names([chosen.file], files), others=_names(unused, files)))
    if left_out:
        message = _("The code ran without these files, which cannot be read or pass {limit} MB in all: {files}.")
        notes.append(message.format(limit=MAX_DATA_BYTES >> 20, files=_names(left_out, files)))
    # Of two modules of one name, the code has said which it means.
    settled = used | {file for file in unused for module in modules if PurePosixPath(module).name == file.path.name}
    rivals = [each.file for each in candidates if each.file not in settled and _may_be_meant(each, chosen)]
    doubt = _doubt(chosen.file, rivals, [file for file in unused if file.may_be_lost_work], files)
    changes = {"modules": modules, "files": data, "notes": [*chosen.work.notes, *notes], "doubt": doubt}
    return chosen.work.model_copy(update=changes)


def _data(chosen: Candidate, wanted: list[tuple[PurePosixPath, File]]) -> tuple[dict[str, bytes], list[File]]:
    """The smallest first, so that one large file does not keep the others out."""
    # A module that was moved to where its import finds it is also left in its folder, which the code may enter.
    for file in dict.fromkeys(chosen.uses.values()):
        own = place_beside(file, chosen.file)
        if own and own.parent.parts and own not in chosen.uses and own.parts[0] in chosen.work.code:
            wanted = [*wanted, (own, file)]
    data, left_out, room = {}, [], MAX_DATA_BYTES
    for place, file in sorted(wanted, key=lambda item: item[1].entry.size):
        try:
            if file.entry.size > room:
                left_out.append(file)
            else:
                data[str(place)] = file.entry.read()
                room -= file.entry.size
        except Unreadable:
            left_out.append(file)
    return data, list(dict.fromkeys(left_out))


def _may_be_meant(other: Candidate, chosen: Candidate) -> bool:
    """A copy, an export, the template and a draft with fewer tasks are plainly not the work."""
    if other.is_blank:
        return False
    if other.is_script:
        return not chosen.has_definitions_of(other)
    if chosen.is_script:
        return True
    if other.attempted == chosen.attempted:
        return not (chosen.has_answers_of(other) and chosen.has_definitions_of(other))
    return bool(other.answers) and not chosen.answers


def _doubt(chosen: File, rivals: list[File], damaged: list[File], files: list[File]) -> str | None:
    causes = [
        (_("{file} was graded, but other work is in {others}."), rivals),
        (_("{file} was graded, but the final version may be in {others}, which cannot be read."), damaged),
    ]
    said = [text.format(file=_names([chosen], files), others=_names(some, files)) for text, some in causes if some]
    remedy = _("Ask which counts. Then name that file after this submission's id, and grade it.")
    return " ".join([*said, remedy]) if said else None


def _names(some: list[File], files: list[File]) -> str:
    """A folder is named only where it tells two files apart, since the outermost ones hold the student's name."""

    def name(file: File) -> str:
        is_shared = sum(other.path.name == file.path.name for other in files) > 1
        return "/".join(file.path.parts[-1 - is_shared :])[-_LONGEST_NAME:]

    named = ", ".join(map(name, some[:_MOST_NAMED]))
    more = len(some) - _MOST_NAMED
    return _("{files} and {count} more").format(files=named, count=more) if more > 0 else named


def _nothing_among(files: list[File]) -> str:
    if passed_over := [file for file in files if not file.entry.is_stand_in]:
        message = _("Only empty or hidden files were handed in: {files}. Ask for the .ipynb file.")
        return message.format(files=_names(passed_over, files))
    return _("No file was handed in. Ask for the .ipynb file.")


def _other_assignment(file: File, handout: Handout) -> Unreadable:
    message = _("{file} defines none of {names}. It may be another assignment's: ask for the '{assignment}' notebook.")
    names = ", ".join(handout.names.values())
    return Unreadable(message.format(file=file.path.name, names=names, assignment=handout.assignment))

"""A written answer is whatever the student added or changed between its question and the next released cell."""

import hashlib

from autograder.authoring.handout import Handout
from autograder.collect.answer_parts import as_text, parts_of
from autograder.collect.places import Block, additions
from autograder.collect.work import Cell, Output, Work
from autograder.result import AnswerPart, TaskResult

# Of one submission's figures and outputs, in characters.
MAX_KEPT = 12_000_000


def written_answers(work: Work, handout: Handout) -> dict[str, TaskResult]:
    """Each question's answer, with its points pending unless its place was left as released."""
    found = additions(work, handout)
    parts = {question: parts_of(place.added, work) for question, place in found.places.items()}
    texts = {question: as_text(each) for question, each in parts.items()}
    answers = {}
    for question, place in found.places.items():
        task = handout.tasks[question]
        # An answer may stand elsewhere, or under another question with this one's title over it.
        elsewhere = found.elsewhere or any(_has_heading(text, task.title) for text in texts.values())
        is_empty = place.has_answer_cell and not (parts[question] or place.doubtful or elsewhere)
        answers[question] = TaskResult(
            title=task.title,
            score=0,
            max_score=task.points,
            pending=0 if is_empty else task.points,
            answer=texts[question],
            answer_parts=parts[question] if any(part.kind != "text" for part in parts[question]) else [],
            outputs_digest=_outputs_digest(place.added if parts[question] else found.elsewhere, work),
        )
    return answers


def text_elsewhere(work: Work, handout: Handout) -> list[AnswerPart]:
    """What the student wrote under no question, for the marker to look through."""
    return parts_of(additions(work, handout).elsewhere, work)


def without_other_outputs(work: Work, handout: Handout) -> Work:
    """The work less the outputs that can be part of no answer, which would only swell the gradebook."""
    if not any(cell.outputs or cell.overflow for cell in work.cells):
        return work
    found = additions(work, handout)
    blocks = [*(block for place in found.places.values() for block in place.added), *found.elsewhere]
    # The rest of a released cell that is very long stays too: without it the cell would read as edited.
    wanted = [*(block.cell for block in blocks), *(number for number, cell in enumerate(work.cells) if cell.overflow)]
    cells = [Cell(kind=cell.kind, source=cell.source) for cell in work.cells]
    room = MAX_KEPT
    for number in dict.fromkeys(wanted):
        cell = work.cells[number]
        if (size := len(cell.overflow) + sum(len(output.content) for output in cell.outputs)) <= room:
            cells[number], room = cell, room - size
        else:
            cells[number].outputs = [Output(kind="omitted")]
    return work.model_copy(update={"cells": cells})


def _has_heading(text: str, title: str) -> bool:
    return title in text and any(title in line and len(line) < len(title) + 30 for line in text.split("\n"))


def _outputs_digest(blocks: list[Block], work: Work) -> str:
    cells = [work.cells[number] for number in dict.fromkeys(block.cell for block in blocks)]
    saved = [cell.model_dump_json(include={"overflow", "outputs"}) for cell in cells if cell.overflow or cell.outputs]
    return hashlib.sha256("".join(saved).encode()).hexdigest()[:16] if saved else ""

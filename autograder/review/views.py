"""The pages."""

import unicodedata
from collections import Counter

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from autograder.gradebook.marks import WHOLE, Mark, read_marks, read_rubric
from autograder.gradebook.standing import standing
from autograder.reports.pages import student_page
from autograder.review.context import in_order, label, open_desk, open_paper, review, shown
from autograder.review.desk import TO_DO, Desk, Paper
from autograder.review.pairs import Pair

views = Blueprint("views", __name__)
PAGE_SIZE = 100


@views.get("/")
def home() -> ResponseReturnValue:
    names = review().graded()
    if len(names) == 1:
        return redirect(url_for(".overview", name=names[0]))
    return render_template("review_home.html", names=names)


@views.get("/<name>/")
def overview(name: str) -> str:
    desk, gradebook = open_desk(name)
    states = {task: desk.states(gradebook, task) for task in [*desk.handout.tasks, WHOLE]}
    flagged = {
        key: state
        for task, of_task in states.items()
        for key, state in of_task.items()
        if state in TO_DO and task not in desk.questions
    }
    papers = [desk.papers[key] for key in sorted(in_order(list(desk.papers)), key=lambda key: key not in flagged)]
    if wanted := _folded(request.args.get("find", "")).split():
        papers = [paper for paper in papers if all(map(_folded(label(paper)).__contains__, wanted))]
    start = max(request.args.get("start", 0, type=int), 0)
    return render_template(
        "review_overview.html",
        name=name,
        desk=desk,
        tallies={task: Counter(states[task].values()) for task in desk.questions},
        flagged=flagged,
        papers=papers[start : start + PAGE_SIZE],
        following=start + PAGE_SIZE if start + PAGE_SIZE < len(papers) else None,
    )


@views.get("/<name>/question/<task>/")
def next_to_mark(name: str, task: str) -> ResponseReturnValue:
    """The next answer that waits, going round the class from the paper `after`."""
    desk, gradebook = open_desk(name)
    states = desk.states(gradebook, task)
    keys, after = in_order(list(states)), request.args.get("after", "")
    start = keys.index(after) + 1 if after in keys else 0
    waiting = [key for key in keys[start:] + keys[:start] if states[key] in TO_DO]
    if candidates := waiting or ([] if after else keys):
        return redirect(url_for(".question", name=name, task=task, key=candidates[0]))
    return redirect(url_for(".overview", name=name))


@views.get("/<name>/question/<task>/<key>")
def question(name: str, task: str, key: str) -> str:
    desk, gradebook, paper = open_paper(name, key)
    if task not in desk.questions or task not in paper.parts:
        abort(404)
    states, work = desk.states(gradebook, task), gradebook.work(paper.id)
    keys, given = in_order(list(states)), desk.handout.text_cells
    texts = [cell.source for cell in work.cells if cell.kind == "text" and cell.source not in given] if work else []
    return render_template(
        "review_question.html",
        name=name,
        task=task,
        paper=paper,
        question=desk.questions[task],
        mark=read_marks(gradebook, paper.id).get(task, Mark()),
        rubric={number: item for number, item in read_rubric(gradebook).items() if item.task == task},
        state=states[key],
        keys=keys,
        others_to_do=sum(state in TO_DO for other, state in states.items() if other != key),
        texts=texts,
    )


@views.get("/<name>/paper/<key>/")
def submission(name: str, key: str) -> str:
    desk, gradebook, paper = open_paper(name, key)
    query = "SELECT at, what, before, after FROM history WHERE assignment = ? AND submission = ? ORDER BY rowid DESC"
    return render_template(
        "review_submission.html",
        name=name,
        paper=paper,
        automatic=gradebook.result(paper.id),
        result=standing(desk.assignment, gradebook, paper.id),
        marks=read_marks(gradebook, paper.id),
        rubric=read_rubric(gradebook),
        history=gradebook.db.execute(query, (name, paper.id)).fetchall(),
    )


@views.get("/<name>/paper/<key>/notebook")
def notebook(name: str, key: str) -> str:
    desk, gradebook, paper = open_paper(name, key)
    given = {*desk.handout.code_cells, *desk.handout.text_cells}
    return render_template("review_notebook.html", name=name, paper=paper, work=gradebook.work(paper.id), given=given)


@views.get("/<name>/paper/<key>/report")
def report(name: str, key: str) -> str:
    desk, gradebook, paper = open_paper(name, key)
    result = standing(desk.assignment, gradebook, paper.id)
    if review().hide_names:
        result.students, result.names = [label(paper)], []
        result.problem = result.problem and shown(result.problem, paper)
        result.notes = [shown(note, paper) for note in result.notes]
        for task in result.tasks.values():
            task.answer = task.answer and shown(task.answer, paper)
    return student_page(result, review().course.settings.title)


@views.get("/<name>/similar/")
@views.get("/<name>/similar/<one>/<other>")
def similar(name: str, one: str = "", other: str = "") -> str:
    pairs = _pairs(open_desk(name)[0])
    chosen = [(pair, papers) for pair, papers in pairs or () if [paper.key for paper in papers] == [one, other]]
    return render_template("review_similar.html", name=name, pairs=pairs, chosen=chosen)


def _pairs(desk: Desk) -> list[tuple[Pair, list[Paper]]] | None:
    by_id = {paper.id: paper for paper in desk.papers.values()}
    pairs = review().chores.pairs(desk.assignment.name, [(paper.id, paper.digest) for paper in by_id.values()])
    if pairs is None:
        return None
    return [(pair, [by_id[each] for each in pair.ids]) for pair in pairs if all(each in by_id for each in pair.ids)]


def _folded(text: str) -> str:
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(letter)
    )

"""The pages."""

from collections import Counter
from datetime import datetime

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from autograder.collect.answer_parts import cell_parts
from autograder.collect.answers import text_elsewhere
from autograder.collect.people import fold
from autograder.gradebook.marks import WHOLE, Mark, read_marks
from autograder.gradebook.standing import standing
from autograder.reports.pages import student_page
from autograder.review.context import review
from autograder.review.desk import TO_DO, Desk, Paper

views = Blueprint("views", __name__)
PAGE_SIZE = 100


@views.get("/")
def home() -> ResponseReturnValue:
    names = review().graded()
    return (
        redirect(url_for(".overview", name=names[0])) if len(names) == 1 else render_template("home.html", names=names)
    )


@views.get("/<name>/")
def overview(desk: Desk) -> str:
    tallies = {task: Counter(desk.states(task).values()) for task in desk.questions}
    coded = [*desk.handout.names, WHOLE]
    flagged = {key: state for task in coded for key, state in desk.states(task).items() if state in TO_DO}
    keys = sorted(review().in_order(list(desk.papers)), key=lambda key: not (key in flagged or desk.papers[key].held))
    papers = [desk.papers[key] for key in keys]
    for wanted in map(fold, request.args.get("find", "").split()):
        papers = [paper for paper in papers if wanted in fold(review().label(paper))]
    start = max(request.args.get("start", 0, type=int), 0)
    end = start + PAGE_SIZE
    following = end if end < len(papers) else None
    return render_template(
        "overview.html", tallies=tallies, flagged=flagged, papers=papers[start:end], following=following
    )


@views.get("/<name>/question/<task>/")
def next_to_mark(desk: Desk, task: str) -> ResponseReturnValue:
    """The next answer that waits, going round the class from the paper `after`."""
    states = desk.states(task)
    keys, after = review().in_order(list(states)), request.args.get("after", "")
    start = keys.index(after) + 1 if after in keys else 0
    waiting = [key for key in keys[start:] + keys[:start] if states[key] in TO_DO]
    if candidates := waiting or ([] if after else keys):
        return redirect(url_for(".question", task=task, key=candidates[0]))
    return redirect(url_for(".overview"))


@views.get("/<name>/question/<task>/<key>")
def question(desk: Desk, task: str, paper: Paper) -> str:
    if task not in desk.questions or task not in paper.parts:
        abort(404)
    states, work = desk.states(task), desk.gradebook.work(paper.id)
    return render_template(
        "question.html",
        mark=read_marks(desk.gradebook, paper.id).get(task, Mark()),
        rubric=desk.rubric_of(task),
        state=states[paper.key],
        keys=review().in_order(list(states)),
        others_to_do=sum(state in TO_DO for key, state in states.items() if key != paper.key),
        checked=desk.gradebook.result(paper.id).tasks[task],
        elsewhere=text_elsewhere(work, desk.handout) if work else [],
    )


@views.get("/<name>/paper/<key>/")
def submission(desk: Desk, paper: Paper) -> str:
    query = "SELECT at, what, before, after FROM history WHERE assignment = ? AND submission = ? ORDER BY rowid DESC"
    history, zoned = desk.gradebook.db.execute(query, (desk.name, paper.id)), review().course.settings.zoned
    return render_template(
        "submission.html",
        automatic=desk.gradebook.result(paper.id),
        result=standing(desk.assignment, desk.gradebook, paper.id),
        marks=read_marks(desk.gradebook, paper.id),
        history=[(zoned(datetime.fromisoformat(at)), *change) for at, *change in history],
    )


@views.get("/<name>/paper/<key>/notebook")
def notebook(desk: Desk, paper: Paper) -> str:
    work = desk.gradebook.work(paper.id)
    cells = [(cell, cell_parts(cell)) for cell in work.cells if cell.source.strip()] if work else []
    return render_template("notebook.html", work=work, cells=cells)


@views.get("/<name>/paper/<key>/report")
def report(desk: Desk, paper: Paper) -> str:
    result = standing(desk.assignment, desk.gradebook, paper.id)
    if review().hide_names:
        result.students, result.names = [review().label(paper)], []
        result.problem = result.problem and paper.veiled(result.problem)
        result.notes = [paper.veiled(note) for note in result.notes]
        for task in result.tasks.values():
            task.answer, task.comment = task.answer and paper.veiled(task.answer), paper.veiled(task.comment)
            task.answer_parts = review().shown_parts(task.answer_parts, paper)
            for check in task.checks:
                check.message = paper.veiled(check.message)
    return student_page(result, review().course.settings.title)


@views.get("/<name>/similar/")
@views.get("/<name>/similar/<one>/<other>")
def similar(desk: Desk, one: str = "", other: str = "") -> str:
    by_id = {paper.id: paper for paper in desk.papers.values()}
    found = review().chores.pairs(desk.name, [(paper.id, paper.digest) for paper in by_id.values()])
    pairs = [([by_id[each] for each in ids], *rest) for ids, *rest in found or () if by_id.keys() >= set(ids)]
    chosen = [(papers, pieces) for papers, _share, pieces in pairs if [paper.key for paper in papers] == [one, other]]
    return render_template("similar.html", comparing=found is None, pairs=pairs, chosen=chosen)

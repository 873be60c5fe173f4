"""The pages."""

from collections import Counter

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from autograder.collect.answer_parts import cell_parts
from autograder.collect.answers import text_elsewhere
from autograder.collect.people import fold
from autograder.gradebook.marks import WHOLE, Mark
from autograder.reports.pages import student_page
from autograder.review.class_index import TO_DO, ClassIndex, SubmissionSummary
from autograder.review.context import review

views = Blueprint("views", __name__)
PAGE_SIZE = 100


@views.get("/")
def home() -> ResponseReturnValue:
    names = review().graded()
    return (
        redirect(url_for(".overview", name=names[0])) if len(names) == 1 else render_template("home.html", names=names)
    )


@views.get("/<name>/")
def overview(class_index: ClassIndex) -> str:
    tallies = {task: Counter(class_index.states(task).values()) for task in class_index.questions}
    coded = [*class_index.handout.names, WHOLE]
    flagged = {key: state for task in coded for key, state in class_index.states(task).items() if state in TO_DO}
    keys = sorted(
        review().in_order(list(class_index.submissions)),
        key=lambda key: not (key in flagged or class_index.submissions[key].held),
    )
    submissions = [class_index.submissions[key] for key in keys]
    for wanted in map(fold, request.args.get("find", "").split()):
        submissions = [submission for submission in submissions if wanted in fold(review().label(submission))]
    start = max(request.args.get("start", 0, type=int), 0)
    end = start + PAGE_SIZE
    following = end if end < len(submissions) else None
    return render_template(
        "overview.html", tallies=tallies, flagged=flagged, submissions=submissions[start:end], following=following
    )


@views.get("/<name>/question/<task>/")
def next_to_mark(class_index: ClassIndex, task: str) -> ResponseReturnValue:
    """The next answer that waits, going round the class from the submission `after`."""
    states = class_index.states(task)
    keys, after = review().in_order(list(states)), request.args.get("after", "")
    start = keys.index(after) + 1 if after in keys else 0
    waiting = [key for key in keys[start:] + keys[:start] if states[key] in TO_DO]
    if candidates := waiting or ([] if after else keys):
        return redirect(url_for(".question", task=task, key=candidates[0]))
    return redirect(url_for(".overview"))


@views.get("/<name>/question/<task>/<key>")
def question(class_index: ClassIndex, task: str, submission: SubmissionSummary) -> str:
    if task not in class_index.questions or task not in submission.parts:
        abort(404)
    states, work = class_index.states(task), class_index.work(submission)
    return render_template(
        "question.html",
        mark=class_index.marks(submission).get(task, Mark()),
        rubric=class_index.rubric_of(task),
        state=states[submission.key],
        keys=review().in_order(list(states)),
        others_to_do=sum(state in TO_DO for key, state in states.items() if key != submission.key),
        checked=class_index.standing.checked(submission.counted).tasks[task],
        elsewhere=text_elsewhere(work, class_index.handout) if work else [],
    )


@views.get("/<name>/submission/<key>/")
def scores(class_index: ClassIndex, submission: SubmissionSummary) -> str:
    counted, zoned = submission.counted, review().course.settings.zoned
    events = class_index.standing.gradebook.events_of([counted.id, *counted.same_owner, *counted.copies])
    # Marks given elsewhere count here too, and results do not.
    events = [event for event in events if event.submission == counted.id or event.what != "result"]
    return render_template(
        "scores.html",
        automatic=class_index.standing.checked(submission.counted),
        result=class_index.result(submission),
        marks=class_index.marks(submission),
        history=[event._replace(at=zoned(event.at)) for event in reversed(events)],
    )


@views.get("/<name>/submission/<key>/notebook")
def notebook(class_index: ClassIndex, submission: SubmissionSummary) -> str:
    work = class_index.work(submission)
    cells = [(cell, cell_parts(cell)) for cell in work.cells if cell.source.strip()] if work else []
    return render_template("notebook.html", work=work, cells=cells)


@views.get("/<name>/submission/<key>/report")
def report(class_index: ClassIndex, submission: SubmissionSummary) -> str:
    result = class_index.result(submission)
    if review().hide_names:
        result.students, result.names = [review().label(submission)], []
        result.problem = result.problem and submission.without_names(result.problem)
        result.notes = [submission.without_names(note) for note in result.notes]
        for task in result.tasks.values():
            task.answer, task.comment = (
                task.answer and submission.without_names(task.answer),
                submission.without_names(task.comment),
            )
            task.answer_parts = review().shown_parts(task.answer_parts, submission)
            for check in task.checks:
                check.message = submission.without_names(check.message)
    return student_page(result, review().course.settings.title)


@views.get("/<name>/similar/")
@views.get("/<name>/similar/<one>/<other>")
def similar(class_index: ClassIndex, one: str = "", other: str = "") -> str:
    by_id = {submission.id: submission for submission in class_index.submissions.values()}
    found = review().background.pairs(
        class_index.name, [(submission.id, submission.digest) for submission in by_id.values()]
    )
    pairs = [([by_id[each] for each in ids], *rest) for ids, *rest in found or () if by_id.keys() >= set(ids)]
    chosen = [
        (submissions, pieces)
        for submissions, _share, pieces in pairs
        if [submission.key for submission in submissions] == [one, other]
    ]
    return render_template("similar.html", comparing=found is None, pairs=pairs, chosen=chosen)

import random
import re

from autograder.collect.work import Work
from autograder.review.similar import similar_pairs


def program(seed):
    draw = random.Random(seed)
    terms = ["alpha", "beta[0]", "len(gamma)", "delta.sum()", "(alpha - 1)", "2.5", "abs(beta)", "gamma[:, 1]"]
    lines = [f" {draw.choice('+-*/')} ".join(draw.choices(terms, k=5)) for _ in range(12)]
    return "".join(f"    alpha = {line}\n" for line in lines)


STUB = 'class Model:\n  def fit(alpha, beta):\n    """Given."""\n' + program("given")


def pairs_of(bodies):
    works = [(name, Work.of_code("import numpy", STUB + body)) for name, body in bodies.items()]
    return similar_pairs(works, ["import numpy", STUB])


def test_finds_a_renamed_and_commented_copy_and_marks_only_that():
    bodies = {f"s{number}": program(number) for number in range(30)}
    bodies["copy"] = re.sub("alpha|beta", "peso", bodies["s7"]).replace("\n", "  # mío\r\n")
    (pair,) = pairs_of(bodies)
    assert (pair.ids, pair.share) == (("s7", "copy"), 1)
    assert "".join(pair.pieces[0]) == (STUB + bodies["s7"]).strip()
    marked = "".join(pair.pieces[0][1::2])
    assert bodies["s7"].strip()[:-1] in marked
    assert not any(line in marked for line in STUB.splitlines()[:-2])
    # Whole lines, or a name could be cut in two and so escape being hidden.
    assert set(marked.splitlines()) <= set((STUB + bodies["s7"]).splitlines())


def test_template_code_alone_makes_no_pair():
    assert pairs_of({"one": "    pass", "other": "    pass", "blank": "", "also blank": ""}) == []


def test_what_much_of_the_class_wrote_makes_no_pair():
    assert pairs_of({f"s{number}": program("lecture") for number in range(12)}) == []


def test_a_class_with_hardly_any_code():
    assert similar_pairs([("one", Work.of_code("x")), ("other", Work.of_code("# y"))], []) == []

# %% [markdown]
# ## How to work
#
# Run the cells in order. Each task is a cell that raises `NotImplementedError` until you replace that line with your
# code, and the self-check below it answers at once. Keep the names and arguments that you are given: the grader finds
# your work by name. You may add cells and helper functions anywhere.
#
# Passing a self-check is a good sign and not yet a grade: the grader also tries your code on other data.
#
# Type your student id below, and your partner's if you work in a pair. Write each answer in the text cell under its
# question, in as many lines as you need. Formulas, pictures and any cells that you add there are part of the answer.

# %%
student_id = ""  # @param {type:"string"}
partner_id = ""  # @param {type:"string"}

# %% tags=["setup"]
# Run this cell once; there is nothing to change in it.
from contextlib import contextmanager

passed_self_checks = set()


@contextmanager
def experiment():
    """Run a block that uses your code, or say which task it is waiting for."""
    try:
        yield
    except NotImplementedError as open_task:
        print("…", open_task)


@contextmanager
def self_check(task):
    """Run a block of assertions on one task and give the verdict."""
    passed_self_checks.discard(task)
    with experiment():
        try:
            yield
        except AssertionError as failure:
            print(_("✗ Self-check of '{task}' failed: {failure}").format(task=task, failure=failure))
        else:
            passed_self_checks.add(task)
            print(_("✓ Self-check of '{task}' passed.").format(task=task))


# %% [markdown]
# ## Before you hand in
#
# Restart the session and run all cells; the next one lists what is still open. Then download this notebook as an
# `.ipynb` file (in Colab: *File › Download › Download .ipynb*) and hand in that file, not a link or a PDF.

# %%
still_open = [] if str(student_id).strip() else [_("Your student id is missing.")]
for task in TASKS:
    if task not in passed_self_checks:
        still_open.append(_("Task '{task}' has not passed its self-check.").format(task=task))
print("\n".join(still_open) or _("✓ Your id is there, and every self-check passed."))
written_questions = QUESTIONS
if written_questions:
    print(_("This cell cannot see your written answers: check that each question has one."))

"""Finding the mark that a piece of work has, whichever way the work came in, and giving marks."""

from collections import defaultdict
from collections.abc import Collection

from autograder.collect.work import typed_digest
from autograder.gradebook.marks import Item, Mark, MarkVersion, Part
from autograder.gradebook.store import Gradebook
from autograder.ledger.counted import Counted


class Marks:
    """Every version of an assignment's marks, and its rubric."""

    def __init__(self, gradebook: Gradebook) -> None:
        self._versions: dict[str, dict[str, list[MarkVersion]]] = defaultdict(lambda: defaultdict(list))
        self._last = 0
        self.read(gradebook)

    def read(self, gradebook: Gradebook) -> None:
        """Whatever was saved since the last time. Changes go to this gradebook."""
        self._gradebook = gradebook
        with gradebook.snapshot():
            self.rubric = gradebook.rubric()
            for version in gradebook.marks(after=self._last):
                self._versions[version.submission][version.task].append(version)
                self._last = version.number

    def of(self, counted: Counted, parts: dict[str, Part]) -> dict[str, Mark]:
        """By task."""
        submissions = [counted.id, *counted.same_owner, *counted.copies]
        tasks = {task for key in submissions for task in self._versions.get(key, ())}
        return {task: mark for task in tasks if (mark := self.find(counted, task, parts.get(task)))}

    def find(self, counted: Counted, task: str, part: Part | None) -> Mark | None:
        """The newest that was given for this very answer or work. Failing that the newest, which needs another look."""
        digest, outdated, removed = typed_digest(counted.digest), None, set()
        # Partners' copies share the marks of their answers. An override is for one copy, so that grades can differ.
        copies = counted.copies if part and part.answer is not None else {}
        for version in self._newest_first(counted, copies, task):
            mark = version.mark
            if mark.digest and mark.digest == copies.get(version.submission):
                mark = mark.model_copy(update={"digest": digest})
            is_for_this = mark.is_for(part, digest)
            if mark.is_removal and (is_for_this or version.submission == counted.id):
                break
            if mark.is_removal:
                removed.add(version.submission)
            elif not self.rubric.keys() >= set(mark.items):
                # An old version, whose rubric item has been deleted since.
                continue
            elif is_for_this:
                return mark
            elif version.submission not in {*copies, *removed} and _is_first_choice(version, counted):
                outdated = outdated or mark
        return outdated

    def _newest_first(self, counted: Counted, copies: Collection[str], task: str) -> list[MarkVersion]:
        submissions = {counted.id, *counted.same_owner, *copies}
        versions = [each for key in submissions for each in self._versions.get(key, {}).get(task, ())]
        return sorted(versions, key=lambda each: (_is_first_choice(each, counted), each.number), reverse=True)

    def give(self, counted: Counted, task: str, part: Part | None, mark: Mark | None, author: str) -> None:
        """None removes the mark."""
        with self._gradebook.transaction():
            self.read(self._gradebook)
            if mark != (before := self.find(counted, task, part)):
                removal = Mark(is_removal=True, answer=part and part.answer, digest=typed_digest(counted.digest))
                self._gradebook.add_mark(counted.id, task, mark or removal, author)
                self._gradebook.log(counted.id, f"mark of {task}", self._words(before), self._words(mark), author)

    def set_item(self, number: int | None, item: Item, author: str) -> None:
        """Add an item, or change one for everyone who has it."""
        with self._gradebook.transaction():
            self.read(self._gradebook)
            if number is not None and (before := self.rubric[number]) != item:
                for submission in self._holders(number):
                    self._gradebook.log(submission, f"rubric of {item.task}", str(before), str(item), author)
            self._gradebook.set_item(number, item)

    def remove_item(self, number: int) -> bool:
        """False, and nothing is removed, while a mark has the item."""
        with self._gradebook.transaction():
            self.read(self._gradebook)
            if self._holders(number):
                return False
            self._gradebook.remove_item(number)
        return True

    def _holders(self, number: int) -> list[str]:
        task = self.rubric[number].task
        newest = {key: tasks[task][-1].mark for key, tasks in self._versions.items() if task in tasks}
        return [submission for submission, mark in newest.items() if number in mark.items]

    def _words(self, mark: Mark | None) -> str | None:
        if mark is None:
            return None
        return "\n".join(filter(None, ["" if mark.points is None else f"{mark.points:g}", mark.remarks(self.rubric)]))


def _is_first_choice(version: MarkVersion, counted: Counted) -> bool:
    """Marks from before format 3 are in no known order, so another submission's only fill a gap."""
    return version.author is not None or version.submission == counted.id

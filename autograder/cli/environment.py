"""`autograder environment`."""

from autograder.cli.options import HERE, CourseFolder


def environment(course: CourseFolder = HERE) -> None:
    """Make the environment that students' code runs in, if need be, and list its versions."""
    from autograder.course import Course
    from autograder.environment.students import student_environment

    opened = Course.open(course)
    with opened.language():
        students = student_environment(opened)
    print(f"# {students.python.path}")
    print(*(f"{name} {version}" for name, version in students.versions.items()), sep="\n")

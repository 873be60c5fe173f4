from tests.lms.conftest import office  # noqa: F401

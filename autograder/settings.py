"""Reading a YAML file that people type into a validated model, with errors that name the line."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError
from yaml import MarkedYAMLError, Node, YAMLError

from autograder.errors import UserError
from autograder.files import decode
from autograder.yaml_text import line_of, read_yaml

T = TypeVar("T")


class Settings(BaseModel):
    """A section of such a file. A key that it does not know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return {} if given is None else given
        for key in given:
            if key not in cls.model_fields:
                alike = get_close_matches(str(key).lower(), cls.model_fields, n=1)
                advice = f"did you mean '{alike[0]}'?" if alike else f"the keys here are {', '.join(cls.model_fields)}"
                raise PydanticCustomError("unknown_key", "unknown key; {advice}", {"advice": advice, "key": key})
        # A key with nothing after it, as when its entries are commented out, is as good as absent.
        return {key: value for key, value in given.items() if value is not None}


def read_settings(path: Path, shape: type[T]) -> T:
    try:
        document, root = read_yaml(decode(path.read_bytes()))
        return TypeAdapter(shape).validate_python({} if document is None else document)
    except YAMLError as error:
        raise UserError(_describe_syntax(path, error)) from error
    except RecursionError as error:
        raise UserError(f"{path} is not valid YAML: it is nested too deeply.") from error
    except ValidationError as error:
        raise UserError("\n".join(_describe(path, root, fault) for fault in error.errors())) from error
    except ValueError as error:
        raise UserError(f"{path} holds an impossible value: {error}") from error


def _describe_syntax(path: Path, error: YAMLError) -> str:
    if not isinstance(error, MarkedYAMLError) or not error.problem_mark:
        return f"{path} is not valid YAML: {error}"
    place = f"{path}, line {error.problem_mark.line + 1}: not valid YAML"
    if "cannot start any token" in str(error.problem):
        return f"{place}: indent with spaces and not tabs, and put quotes around a text that starts with @ or %"
    begun = f", {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
    return f"{place}: {error.problem}{begun}"


def _describe(path: Path, root: Node | None, fault: ErrorDetails) -> str:
    keys = [*fault["loc"], fault["ctx"]["key"]] if fault["type"] == "unknown_key" else list(fault["loc"])
    cause = fault["msg"].removeprefix("Value error, ")
    return f"{path}, line {line_of(root, keys)}: {'.'.join(map(str, keys)) or 'the file'}: {cause}"

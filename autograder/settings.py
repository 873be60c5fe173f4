"""Reading a YAML file that people type into a validated model, with errors that name the line."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from autograder.errors import UserError
from autograder.files import decode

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
        document = YAML().load(decode(path.read_bytes()))
        return TypeAdapter(shape).validate_python({} if document is None else document)
    except (YAMLError, RecursionError) as error:
        raise UserError(f"{path} is not valid YAML: {error}") from error
    except ValidationError as error:
        raise UserError("\n".join(_describe(path, document, fault) for fault in error.errors())) from error
    except ValueError as error:
        raise UserError(f"{path} holds an impossible value: {error}") from error


def _describe(path: Path, document: Any, fault: ErrorDetails) -> str:
    keys = [*fault["loc"], fault["ctx"]["key"]] if fault["type"] == "unknown_key" else list(fault["loc"])
    line = 0
    for key in keys:
        if key not in (getattr(getattr(document, "lc", None), "data", None) or ()):
            break
        line, document = document.lc.data[key][0], document[key]
    cause = fault["msg"].removeprefix("Value error, ")
    return f"{path}, line {line + 1}: {'.'.join(map(str, keys)) or 'the file'}: {cause}"

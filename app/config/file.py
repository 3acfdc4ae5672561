"""Reads reprowatch.toml."""

import tomllib
from pathlib import Path

from pydantic import Field, ValidationError

from app.config.notifications import Notification
from app.config.sign_in import OpenIDConnect
from app.config.systems import System
from app.errors import Refused, explain
from app.fields import Name, Strict, Text
from app.settings import Settings

DEFAULT_FILE = Path("reprowatch.toml")


class Config(Strict):
    banner: Text | None = None
    keep_output_days: int | None = Field(default=None, ge=1, le=36_500)
    param_aliases: dict[Name, Name] = {"mem": "mem_type"}
    systems: dict[Name, System] = {}
    notifications: list[Notification] = []
    oidc: OpenIDConnect | None = None


def load_config(settings: Settings) -> Config:
    if settings.config is None and not DEFAULT_FILE.exists():
        return Config(systems={"local": System(scheduler="local")})
    path = settings.config or DEFAULT_FILE
    try:
        return Config.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Refused(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise Refused(f"{path}: {error}") from None
    except ValidationError as invalid:
        raise Refused(f"{path}: {explain(invalid.errors())}") from None

"""How a cluster is reached from outside: the [systems.NAME.ssh] and [systems.NAME.firecrest] tables."""

from typing import Annotated, Self

from pydantic import Field, HttpUrl, StringConstraints, model_validator

from app.config.fields import Line, LocalPath, Word
from app.fields import Strict


class Ssh(Strict):
    host: Word
    port: int | None = Field(default=None, ge=1, le=65_535)
    jump_host: Word | None = None
    identity_file: LocalPath | None = None
    options: dict[Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9]+$")], Line] = {}
    refresh_command: Line | None = None


class Firecrest(Strict):
    url: HttpUrl
    system: Word
    token_url: HttpUrl
    client_id: Line
    client_secret_env: Word | None = None
    client_secret_file: LocalPath | None = None

    @model_validator(mode="after")
    def _has_one_secret(self) -> Self:
        if (self.client_secret_env is None) == (self.client_secret_file is None):
            raise ValueError("give either client_secret_env or client_secret_file")
        return self

"""How reading fails. A file may hold Secrets, so no message quotes a value."""


class ManifestError(Exception):
    def __init__(self, message: str, line: int | None = None, file: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.file = file

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message

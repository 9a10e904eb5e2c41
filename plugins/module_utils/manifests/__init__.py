"""The one reader of users' manifest files. It reads them as kubectl does, and remembers the line of each field."""

from .documents import Document, files_in, read_documents, read_file, read_manifests
from .errors import ManifestError
from .events import YAML_LOADER

__all__ = ["YAML_LOADER", "Document", "ManifestError", "files_in", "read_documents", "read_file", "read_manifests"]

"""People's own files, recognised by their columns and turned into the tables of `model.tables`."""

from hoopcast.importers.batch import Report, import_files
from hoopcast.importers.options import Options

__all__ = ["Options", "Report", "import_files"]

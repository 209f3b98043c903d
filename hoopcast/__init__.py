"""The wiring: command line, settings, feeds, importers, results store and timer."""
